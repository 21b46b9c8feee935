// How things outside the bare machine join in.

/** Something on the expansion port or the cassette sockets. It has only the members that it needs. */
export interface Peripheral {
  /** Its key in a snapshot. */
  readonly name: string;
  /** Given the byte so far, returns the byte that the CPU reads. */
  input?(port: number, value: number): number;
  /** Returns true to keep the write from the peripherals attached after it. */
  output?(port: number, value: number): boolean | undefined;
  /** Told of writes to the pages that it marked in `memory.watchedWritePages`, and perhaps of others. */
  write?(address: number, value: number): void;
  /** The VSYNC latch, which also drives the MIC socket, has changed. */
  vsync?(on: boolean): void;
  /** The address space has been laid out afresh, and whatever it mapped or marked there must be done again. */
  map?(): void;
  /** It is being taken off the machine. */
  remove?(): void;
  reset?(): void;
  /** Its state as plain data: what JSON can hold, and Uint8Arrays. */
  snapshot?(): unknown;
  restore?(state: unknown): void;
}

/** Sees every instruction and bus cycle. The machine takes its slow paths while one is set. */
export interface Observer {
  /** Called before each instruction, character and halted cycle. Returns true to stop the machine there. */
  step?(): boolean | undefined;
  /** Called before the CPU responds. */
  interrupt?(kind: 'int' | 'nmi'): void;
  /** Operand and data reads. */
  read?(address: number): void;
  /** Called before memory changes. */
  write?(address: number, value: number): void;
  input?(port: number, value: number): void;
  output?(port: number, value: number): void;
  /** WAIT holds the CPU for `length` T-states from `clock`. */
  wait?(clock: number, length: number): void;
}
