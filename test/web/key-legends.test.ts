import { describe, expect, it } from 'vitest';
import { KEYWORD } from '../../src/basic/characters.ts';
import { findLegend, graphicLegend } from '../../src/web/parts/key-legends.ts';
import { KEY_LEGENDS } from '../../src/zx81/keys.ts';

describe('finding a keyword', () => {
  it.each([
    ['print', 'P', 'PRINT is P, when the cursor is K'],
    ['then', '3', 'THEN is SHIFT with 3'],
    ['ink', 'B', 'INKEY$ is SHIFT with NEW LINE, then B'],
    ['go to', 'G', 'GOTO is G, when the cursor is K'],
    ['arcsin', 'A', 'ASN is SHIFT with NEW LINE, then A'],
    ['<', 'N', '< is SHIFT with N'],
  ])('%s', (query, key, how) => expect(findLegend(query)).toEqual({ key, how }));

  it('finds every keyword, and nothing else', () => {
    for (const [name, code] of Object.entries(KEYWORD)) {
      expect(Object.values(KEY_LEGENDS[findLegend(name).key])).toContain(code);
    }
    expect(findLegend('DATA')).toBeUndefined();
  });
});

it('draws twenty different graphics', () => {
  const shapes = Object.values(KEY_LEGENDS).flatMap(({ graphic }) => graphicLegend(graphic)?.values ?? []);
  expect(shapes).toHaveLength(20);
  expect(new Set(shapes).size).toBe(20);
});
