// Whatever the user has written or changed, kept until they delete it.
import { StoredSetting } from '../page/stored-setting.ts';
import type { Listing } from './listings.ts';

export interface Draft extends Listing {
  id: string;
}

function isDraft(value: Partial<Draft> | null): boolean {
  return [value?.id, value?.title, value?.text].every((member) => typeof member === 'string');
}

/** The last changed comes first. */
export const drafts = new StoredSetting<Draft[]>('drafts', [], (value) => Array.isArray(value) && value.every(isDraft));

export function newDraftId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}

export function storedDraft(id: string): Draft | undefined {
  return drafts.value.find((draft) => draft.id === id);
}

/** `title`, with a number after it if a draft has it already. */
export function unusedTitle(title: string): string {
  const taken = new Set(drafts.value.map((draft) => draft.title));
  let unused = title;
  for (let number = 2; taken.has(unused); number++) unused = `${title} ${number}`;
  return unused;
}

export function keepDraft(draft: Draft): void {
  drafts.value = [draft, ...drafts.value.filter(({ id }) => id !== draft.id)];
}

export function deleteDraft(id: string): void {
  drafts.value = drafts.value.filter((draft) => draft.id !== id);
}
