// The base of every element that shows a session.
import { LitElement, type PropertyDeclarations } from 'lit';
import type { Session } from '../session/session.ts';

export class Part extends LitElement {
  static override properties: PropertyDeclarations = { session: { attribute: false } };
  declare session: Session;
  private stops: (() => void)[] = [];

  /** Starts listening, and returns the functions that stop it. Called each time the element joins the document. */
  protected subscribe(): (() => void)[] {
    return [];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.stops = [this.session.changed.listen(() => this.requestUpdate()), ...this.subscribe()];
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const stop of this.stops) stop();
  }
}

/** Registers an element, unless another copy of this script has done so. */
export function define(name: string, element: CustomElementConstructor): void {
  if (!customElements.get(name)) customElements.define(name, element);
}

/** Adds an event listener, and returns the function that removes it. */
export function listen<E extends Event>(target: EventTarget, type: string, listener: (event: E) => void): () => void {
  target.addEventListener(type, listener as EventListener);
  return () => target.removeEventListener(type, listener as EventListener);
}
