/** What `wavebits --json` prints. */
export interface Report {
  target?: string;
  read_as?: string;
  /** The URL fragment that opens the first program in the playground. */
  link?: string;
  programs: Program[];
  diagnostics: Diagnostic[];
}

/** A text, a link, or the bytes of a file. */
export type Input = string | Uint8Array | ArrayBuffer;

export interface InputOptions {
  target?: string;
  /** Words that a kernel's name must hold. */
  kernel?: string;
  defsym?: Record<string, number>;
}

export interface CodeOptions extends InputOptions {
  wave_size?: 32 | 64;
}

export interface ExplainOptions extends CodeOptions {
  /** Which way to take a text that has several, from 1. */
  reading?: number;
}

export interface InspectOptions extends InputOptions {
  details?: boolean;
  launch_lds_bytes?: number;
  min_waves?: number;
  max_spills?: number;
}

export interface OccupancyOptions extends CodeOptions {
  vgprs?: number;
  agprs?: number;
  sgprs?: number;
  lds_bytes?: number;
  launch_lds_bytes?: number;
  workgroup_size?: number;
  cu_mode?: boolean;
  no_trap_handler?: boolean;
}

/** One to three axes. */
export type Size = number | number[] | string;

export interface DispatchOptions extends InputOptions {
  grid?: Size;
  workgroup?: Size;
  dynamic_lds?: number;
  args?: (number | bigint | string | ArrayBuffer | ArrayBufferView)[];
}

export interface LaunchOptions extends DispatchOptions {
  packet?: string;
  group?: Size;
  wave?: number;
  dispatch?: number;
}

export interface RunOptions extends DispatchOptions {
  max_steps?: number;
}

export type Kind =
  | "descriptor"
  | "config"
  | "kernel_code"
  | "buffer"
  | "image"
  | "sampler"
  | "aql"
  | "pm4"
  | "wave"
  | "fault"
  | "waitcnt"
  | "depctr"
  | "hwreg"
  | "swizzle"
  | "dpp"
  | "load_policy"
  | "store_policy";

/** A quantity in natural units. An address is a string of hex. */
export type Amount = number | string | Amount[];

export type Setting = number | bigint | boolean | string | (number | bigint | string)[];

export type Axes = [x: number, y: number, z: number];

export type Pair = [address: number, value: number];

export interface Program {
  kind?: Kind | "code";
  /** When it is not the report's. */
  target?: string;
  name?: string;
  wave_size?: number;
  /** A structure of fixed size, in hex. */
  bytes?: string;
  words?: number[];
  values?: Record<string, Amount>;
  /** An instruction's operand, as LLVM prints it. */
  operand?: string;
  in_words?: string[];
  /** For each lane, the lane that a swizzle or DPP control reads. */
  source_lanes?: (number | null)[];
  access?: { address: string; in_range: boolean; arithmetic: string[]; checks: string[] };
  amdhsa?: string;
  pairs?: Pair[];
  /** An R600 program's source, control flow, listing, and machine code in hex. */
  source?: string;
  cf?: string[];
  listing?: string;
  text?: string;
  registers?: Register[];
  launch?: LaunchValue[];
  occupancy?: Occupancy;
  arguments?: Argument[];
  packets?: { name: string; offset: number; effect?: string }[];
  dispatches?: Dispatch[];
  wave?: Wave;
  instructions?: Instruction[];
  code?: Code;
  run?: Run;
}

export interface Instruction {
  offset: number;
  bytes: string;
  text: string;
  line?: number;
  remark?: string;
  format?: string;
  about?: string;
  names?: string[];
  fields?: { name: string; bits: number[][]; value: number; reading?: string; meaning: string }[];
}

/** What following a kernel's code found. */
export interface Code {
  bytes: number;
  instructions: number;
  vgprs: number;
  agprs: number;
  sgprs: number;
  live_vgprs?: number;
  live_agprs?: number;
  live_sgprs?: number;
  peak?: Peak;
  next_wave?: {
    waves_per_simd: number;
    vgprs: number;
    too_many_live: Stretch[];
    too_high: Stretch[];
  };
  /** The offsets of the instructions that do so. */
  spills: number[];
  reloads: number[];
  mix: Record<string, number>;
}

export interface Place {
  offset: number;
  line?: number;
  source?: string;
}

export interface Stretch {
  first: Place;
  last: Place;
}

export interface Peak extends Place {
  instruction: string;
  vgprs: number;
  agprs: number;
  sgprs: number;
  values: { registers: string; count: number; made?: Place }[];
}

export interface Run {
  finished: boolean;
  steps: number;
  cache_line_bytes: number;
  buffers: RunBuffer[];
  findings: Finding[];
  profile: ProfileRow[];
}

export interface RunBuffer {
  name: string;
  argument: number;
  type: string;
  address: string;
  changed: boolean;
  /** In hex. */
  bytes: string;
}

export interface Finding {
  code: string;
  offset: number;
  group: Axes;
  wave: number;
  step: number;
  lanes: number[];
  /** The offset of the other instruction in a race or a missing wait. */
  other?: number;
  times: number;
  message: string;
  help?: string;
}

export interface ProfileRow {
  offset: number;
  text: string;
  runs: number;
  lanes: number;
  bank_conflicts?: number;
  bank_ways?: number;
  cache_lines?: number;
  global_bytes?: number;
  lanes_out_of_range?: number;
}

export interface Argument {
  name?: string;
  offset: number;
  size: number;
  kind: string;
}

export interface Dispatch {
  offset: number;
  groups?: Axes | null;
  workgroup_size?: Axes | null;
  wave_size: number;
  /** In hex. */
  code_address?: string;
  pairs: Pair[];
}

export interface Wave {
  groups: Axes;
  group: Axes;
  group_size: Axes;
  waves_in_group: number;
  index: number;
  /** In hex. */
  exec: string;
  registers: Record<string, number>;
  lanes: Record<string, number[]>;
}

export interface Binary {
  kernels: Kernel[];
  /** The parts that gave no kernels. */
  diagnostics: Diagnostic[];
}

/** A line of `wavebits inspect --json --details`. What the file does not record is left out. */
export interface Kernel {
  place?: string;
  target: string;
  cov?: number;
  name: string;
  demangled?: string;
  bytes?: string;
  pairs?: Pair[];
  /** With the AGPRs where the two share a file; `arch_vgprs` is without. */
  vgprs?: number;
  arch_vgprs?: number;
  agprs?: number;
  sgprs?: number;
  rounded?: boolean;
  lds_bytes?: number;
  launch_lds_bytes?: number;
  scratch_bytes?: number;
  vgpr_spills?: number;
  sgpr_spills?: number;
  wave_size: number;
  workgroup_size?: number;
  occupancy?: Occupancy;
  diagnostics: Diagnostic[];
  code?: Code;
  amd_kernel_code_t?: { name: string; value: number; meaning: string }[];
  arguments?: Argument[];
  link?: string;
}

export interface Register {
  name: string;
  address?: number;
  value: number;
  fields: Field[];
}

export interface Field {
  name: string;
  msb: number;
  lsb: number;
  value: number;
  reading?: string;
  meaning: string;
}

export interface LaunchValue {
  registers: string;
  holds: string;
  bits?: [msb: number, lsb: number];
  note?: string;
}

export interface Occupancy {
  waves_per_simd: number;
  /** The kernel may be given LDS at launch, of a size that is not known. */
  at_most?: boolean;
  llvm_waves_per_simd: number;
  max_waves_per_simd: number;
  workgroup_size: number;
  workgroup_size_is: "given" | "required" | "largest" | "assumed";
  workgroups: number;
  workgroups_on: "compute unit" | "WGP";
  limiters: Limiter[];
  to_gain_a_wave?: string;
  spills_because?: string;
  llvm_differs_because?: string;
  /** Present when the metadata counts fewer registers than the bits allocate. */
  rebuilt?: {
    vgprs_used: number;
    vgpr_padding: number;
    sgpr_padding: number;
    waves_per_simd: number;
    limiters: Limiter[];
    to_gain_a_wave?: string;
  };
}

export type Limiter = "vgprs" | "sgprs" | "lds" | "workgroup";

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  code: string;
  line?: number;
  message: string;
  help?: string;
  /** In bytes of UTF-8. */
  span?: { start: number; end: number };
  program?: number;
  /** Of an instruction, in bytes from the start of its kernel. */
  offset?: number;
}

export interface Lesson {
  title?: string;
  steps: Step[];
  embed?: boolean;
}

export interface Step {
  /** A report's `link`, or any link to a state. */
  state: string;
  note?: string;
  spot?: string[];
  panes?: string[];
  goal?: string;
  hint?: string;
}
