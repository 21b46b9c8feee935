// Hands the user back from a panel to the machine.
import type { Session } from '../session/session.ts';

/** On a phone the television is above the panels, and out of sight. */
export function turnToMachine(session: Session): void {
  scrollTo({ top: 0 });
  session.focus();
}
