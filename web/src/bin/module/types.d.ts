/** What `wavebits --json` prints. */
export interface Report {
  target?: string;
  read_as?: string;
  /** The URL fragment that opens the first program in the playground. */
  link?: string;
  programs: Program[];
  diagnostics: Diagnostic[];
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
  kind?: Kind;
  name?: string;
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
  scratch_bytes?: number;
  vgpr_spills?: number;
  sgpr_spills?: number;
  wave_size: number;
  workgroup_size?: number;
  occupancy?: Occupancy;
  diagnostics: Diagnostic[];
  amd_kernel_code_t?: { name: string; value: number; meaning: string }[];
  arguments?: Argument[];
  link: string;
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
  llvm_waves_per_simd: number;
  max_waves_per_simd: number;
  workgroup_size: number;
  workgroup_size_is: "given" | "required" | "largest" | "assumed";
  workgroups: number;
  workgroups_on: "compute unit" | "WGP";
  limiters: Limiter[];
  to_gain_a_wave?: string;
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
