// What both painters need of PixiJS.
import { Ticker } from 'pixi.js';

// PixiJS would otherwise wake at every display frame, even while the machine rests, to look for unused textures.
Ticker.system.autoStart = false;

export const rendererOptions = { skipExtensionImports: true, hello: false, gcActive: false, antialias: false };
