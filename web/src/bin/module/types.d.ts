/** What `wavebits --json` prints. */
export interface Report {
  target?: string;
  read_as?: string;
  /** The URL fragment that opens the first program in the playground. */
  link?: string;
  programs: Program[];
  diagnostics: Diagnostic[];
}

export interface Program {
  name?: string;
  /** A descriptor, as 128 hex digits. */
  bytes?: string;
  amdhsa?: string;
  pairs?: [address: number, value: number][];
  /** An R600 program's source, control flow, listing, and machine code in hex. */
  source?: string;
  cf?: string[];
  listing?: string;
  text?: string;
  registers?: Register[];
  launch?: LaunchValue[];
  occupancy?: Occupancy;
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
  limiters: ("vgprs" | "sgprs" | "lds" | "workgroup")[];
  to_gain_a_wave?: string;
  llvm_differs_because?: string;
}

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
