// Everything beyond the television, the keyboard and the shelf, a line each. Only what is imported here
// statically is part of a first visit.
import type { Game } from '../../emulator/games.ts';
import { offerDebugger } from '../debugger/offer.ts';
import { offerEditor, openSource } from '../editor/offer.ts';
import { startExtras } from './extras.ts';
import { fitOwnRom } from './own-rom.ts';
import type { Page, PanelEntry } from './panel.ts';
import { rememberSettings } from './settings.ts';
import { openLinkedTape } from './tape-link.ts';

/** In the order of their buttons. */
export const panels: PanelEntry[] = [
  { id: 'editor', title: 'Editor', wide: true, load: () => import('../editor/editor-panel.ts') },
  { id: 'debugger', title: 'Debugger', wide: true, load: () => import('../debugger/debugger-panel.ts') },
  { id: 'deck', title: 'Deck', load: () => import('../deck/deck-panel.ts') },
  { id: 'hardware', title: 'Hardware', load: () => import('../hardware/hardware-panel.ts') },
  { id: 'states', title: 'States', load: () => import('../states/states-panel.ts') },
  { id: 'share', title: 'Share', load: () => import('../share/share-panel.ts') },
  { id: 'settings', title: 'Settings', load: () => import('../settings/settings-panel.ts') },
  { id: 'help', title: 'Help', load: () => import('../help/help-panel.ts') },
];

/** Run as the page starts, to add listeners and openers. Each should fetch the bulk of its code only when needed. */
export const features: ((page: Page) => void)[] = [rememberSettings, offerEditor, offerDebugger];

/** Asked in turn what to put in the machine as the page starts, until one says that it has. */
export const starters: ((page: Page) => boolean | Promise<boolean>)[] = [fitOwnRom, startExtras, openLinkedTape];

/** Buttons beside each bundled game on the shelf. */
export const gameActions: { label: string; run(page: Page, game: Game): void }[] = [
  { label: 'Open the source', run: openSource },
];
