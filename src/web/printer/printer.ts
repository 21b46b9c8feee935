// Brings the ZX Printer on to the desk when it first prints.
import type { Session } from '../session/session.ts';
import { PaperView } from './paper-view.ts';

/** In emulated seconds. */
const PAUSE_BETWEEN_JOBS = 3;

export class Printer {
  private readonly view: PaperView;

  constructor(session: Session) {
    this.view = Object.assign(new PaperView(), { session, hidden: true });
    document.body.append(this.view);
    // Paper that was put away stays away until it has been still for a while, or it could never be put away.
    let quietFrom = -Infinity;
    session.emulator.on('print', ({ rows }) => {
      const { seconds } = session.emulator;
      if (rows === 0) this.view.hidden = true;
      else if (Math.abs(seconds - quietFrom) > PAUSE_BETWEEN_JOBS) this.view.hidden = false;
      quietFrom = rows === 0 ? -Infinity : seconds;
    });
  }

  show(): void {
    this.view.hidden = false;
    this.view.focus();
  }
}
