// What to tell the user as things happen: how to start a tape, what a report means, when a tape needs another ROM.
import type { NoticeAction } from './notices.ts';
import type { OpenTape, Session } from './session.ts';

function hasTouchScreen(): boolean {
  return matchMedia('(pointer: coarse)').matches;
}

export function giveAdvice(session: Session): void {
  const { emulator, notices } = session;
  /** How far a tape that needs RUN has got. */
  let stage: 'loaded' | 'at prompt' | undefined;

  const typeRun: NoticeAction = {
    label: 'Type it for me',
    run(): void {
      session.paused = false;
      emulator.type('RUN\n');
      session.focus();
    },
  };

  session.loaded.listen(({ title, autoStarts, warnings }: OpenTape) => {
    stage = autoStarts ? undefined : 'loaded';
    const how = hasTouchScreen() ? 'tap R (RUN), then NEW LINE' : 'type RUN and press Enter';
    if (autoStarts) notices.show({ id: 'start', seconds: 6, text: `${title} is loaded, and starts by itself.` });
    else notices.show({ id: 'start', kind: 'hint', text: `${title} is loaded. To start, ${how}.`, actions: [typeRun] });
    if (warnings.length > 0) {
      const more = warnings.length > 1 ? ` (and ${warnings.length - 1} more)` : '';
      notices.show({ id: 'load-warning', kind: 'warning', text: warnings[0] + more });
    }
  });

  const showPad: NoticeAction = {
    label: 'Use the pad',
    run(): void {
      session.setOptions({ controls: 'pad' });
      notices.dismiss('start');
    },
  };

  // A quick RUN can come and go between two display frames.
  emulator.tickers.push(() => {
    if (stage === 'loaded' && emulator.atPrompt) stage = 'at prompt';
  });

  session.frame.listen(() => {
    if (stage !== 'at prompt' || emulator.atPrompt) return;
    stage = undefined;
    const text = session.tape?.game?.keys.map(({ keys, action }) => `${keys}: ${action}`).join('\u2002·\u2002');
    if (text)
      notices.show({
        id: 'start',
        text,
        actions: hasTouchScreen() && session.options.controls !== 'pad' ? [showPad] : [],
      });
    else notices.dismiss('start');
  });

  session.glance.listen(() => {
    if (notices.has('report') && !emulator.report) notices.dismiss('report');
  });

  emulator.on('report', (report) => {
    // 0/0 follows every load and every direct command, and tells of nothing.
    if (report.code === '0' && report.line === 0) return;
    const place = report.line > 0 ? `, at line ${report.line}` : '';
    notices.dismiss('start');
    notices.show({
      id: 'report',
      text: `Report ${report.code}/${report.line}: ${report.meaning}${place}.`,
      actions: session.reportActions.flatMap((offer) => offer(report) ?? []),
    });
  });

  emulator.on('needs-rom', () => {
    notices.show({
      id: 'needs-rom',
      kind: 'warning',
      text: "This tape uses the code in Sinclair's ROM, which is not included. Drop your own zx81.rom here and it will load again.",
      actions: [{ label: 'Choose the ROM', run: () => session.chooseFile() }],
    });
  });
}
