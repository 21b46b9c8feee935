// The page's entry point.
import { App } from './app.ts';

/** Long enough for the first tape to be chosen before the rest of the site is fetched for use offline. */
const OFFLINE_DELAY_MS = 2000;

const app = document.querySelector('zx81-app');
if (import.meta.env.PROD && app instanceof App) {
  // Where there are no service workers, as on plain HTTP, the page simply needs its connection.
  const keepOffline = (): void => void navigator.serviceWorker?.register('service-worker.js').catch(() => undefined);
  void app.ready.then(() => setTimeout(keepOffline, OFFLINE_DELAY_MS));
}
