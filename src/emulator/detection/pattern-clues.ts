// Tells the hi-res schemes apart by the values that I had while characters were drawn.
import { LOW_RAM, LOW_RAM_END } from '../../zx81/add-ons/chr64.ts';
import type { Machine } from '../../zx81/machine.ts';
import type { Fitting } from './fitter.ts';

const FIRST_LOW_PAGE = LOW_RAM >> 8;
/** Fewer characters than this from a page may be a stray jump, and no picture. */
const ENOUGH = 16;
/** A bitmap runs through page after page. Fonts lie two or four pages apart. */
const BITMAP_PAGES = 3;

export function fitForPatterns({ video, memory, hardware }: Machine, fitting: Fitting): void {
  const drawn = video.charactersDrawn;
  let fromMainRam = false;
  let fontPage = 0;
  let pagesInARow = 0;
  let isBitmap = false;
  for (let page = FIRST_LOW_PAGE; page < drawn.length; page++) {
    const home = drawn[page] < ENOUGH ? 0 : memory.homeOf(page << 8);
    const inLowRam = home >= LOW_RAM && home < LOW_RAM_END;
    pagesInARow = inLowRam ? pagesInARow + 1 : 0;
    if (pagesInARow === BITMAP_PAGES) isBitmap = true;
    if (inLowRam) fontPage = page;
    else if (home >= LOW_RAM_END && home <= 0xffff) fromMainRam = true;
  }

  // The RAM inside the machine serves WRX as it is.
  if (fromMainRam && hardware.ram > 2) fitting.fit('wrx', true, 'the picture is a bitmap in RAM');
  if (isBitmap) {
    fitting.fit('wrx', true, 'the picture is a bitmap at 8-16K');
    if (hardware.characters !== 'quicksilva') fitting.fit('characters', 'rom', 'the RAM at 8-16K holds a bitmap');
  } else if (fontPage !== 0 && !hardware.wrx && !fromMainRam) {
    if (fontPage & 1) fitting.fit('characters', 'chr128', 'the picture uses 128 characters at 8-16K');
    else if (hardware.characters !== 'chr128')
      fitting.fit('characters', 'chr64', 'the picture uses characters at 8-16K');
  }
}
