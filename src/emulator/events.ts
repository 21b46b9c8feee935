// Typed events, without the DOM's or Node's.

export class Events<Payloads> {
  private readonly listeners: { [Name in keyof Payloads]?: Set<(payload: Payloads[Name]) => void> } = {};

  /** Returns a function that removes the listener. */
  on<Name extends keyof Payloads>(name: Name, listener: (payload: Payloads[Name]) => void): () => void {
    const listeners = this.listeners[name] ?? new Set();
    this.listeners[name] = listeners.add(listener);
    return () => listeners.delete(listener);
  }

  emit<Name extends keyof Payloads>(name: Name, payload: Payloads[Name]): void {
    for (const listener of [...(this.listeners[name] ?? [])]) listener(payload);
  }
}
