// Files dragged on to the page or an element.
import { listen } from '../parts/part.ts';

/** Opens the files that are dropped on `target`, calling `hover` as they come and go. Returns what stops it. */
export function acceptDrops(
  target: EventTarget,
  open: (files: FileList) => void,
  hover?: (over: boolean) => void,
): (() => void)[] {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;
  return [
    listen<DragEvent>(target, 'dragover', (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      hover?.(true);
    }),
    listen<DragEvent>(target, 'dragleave', (event) => event.relatedTarget || hover?.(false)),
    listen<DragEvent>(target, 'drop', (event) => {
      hover?.(false);
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      open(event.dataTransfer.files);
    }),
  ];
}
