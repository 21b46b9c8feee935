// On the main page, typing that no field or control wants goes to the ZX81.
import type { Session } from '../session/session.ts';
import { inputOf } from './host-keys.ts';

/** Whether an event came from a field that takes text. The machine's own, behind the picture, does not count. */
export function isInTextField(event: Event): boolean {
  const path = event.composedPath();
  const target = path[0];
  if (!(target instanceof HTMLElement) || path.some((node) => (node as Element).localName === 'zx81-screen'))
    return false;
  return (
    target.isContentEditable ||
    target.matches('textarea, select, input:not([type=checkbox], [type=radio], [type=range])')
  );
}

export function typeFromAnywhere(session: Session): void {
  document.addEventListener('keydown', (event) => {
    const input = inputOf(event);
    const path = event.composedPath();
    if (event.defaultPrevented || input === undefined || input === 'Shift' || isInTextField(event)) return;
    if (path.some((node) => (node as Element).localName === 'zx81-screen')) return;
    // A focused control keeps Enter, Space and the arrows.
    if (path[0] !== document.body && (input.length > 1 || input === ' ')) return;
    event.preventDefault();
    session.focus();
    session.input.down(event.code || event.key, input);
  });
}
