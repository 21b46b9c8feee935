// What every suite of the differential tester takes and gives.

/** How the ROMs differ on a case, or nothing if they agree. A case that crashes only Sinclair's has no right answer. */
export type Result = string | { crash: string } | undefined;

export type Suite = (sinclair: Uint8Array, cases: { count?: number; seed: number }) => Result[];

export function seeds(count: number, first = 0): number[] {
  return Array.from({ length: count }, (_, index) => first + index);
}
