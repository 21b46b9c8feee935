// The package's `zx81/debug`. Whatever is exported here has to keep working in every later release.
export type { Beam } from './beam.ts';
export type { Access, Breakpoint } from './breakpoints.ts';
export { Debugger, type Stop } from './debugger.ts';
export type { CodeLine } from './disassembly.ts';
export type { Registers } from './inspector.ts';
export type { LineTime } from './profile.ts';
export type { BasicLine, Region } from './program.ts';
export type { Variable } from './variables.ts';
