import { registerSW } from "virtual:pwa-register";
import { notify } from "./ui/notices";

const HOUR_MS = 3_600_000;

/** Keeps the app's files for use offline. A new version waits until the user asks for it. */
export function keepOffline() {
  const update = registerSW({
    immediate: true,
    onNeedRefresh() {
      // Every tab follows, as its files are gone. The library would leave out one on its first visit.
      navigator.serviceWorker.oncontrollerchange = () => location.reload();
      const action = { label: "Update", run: () => void update() };
      notify({ text: "A new version of mmstats is ready. Your work stays.", action });
    },
    onRegisteredSW: (_, worker) => setInterval(() => void worker?.update().catch(() => undefined), HOUR_MS),
  });
}
