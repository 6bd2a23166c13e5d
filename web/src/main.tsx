import "@fontsource-variable/inter/wght.css";
import "@fontsource/barlow-condensed/latin-600.css";
import "./ui/theme.css";
import "./ui/controls.css";
import "./app.css";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { loadEngine, messageOf } from "./engine/python";
import { keepOffline } from "./offline";
import { followEdits, useVerdict } from "./verdict/store";
import { openFirst } from "./work/opening";

createRoot(document.getElementById("app")!).render(<App />);
// Offline copies come last, so that they do not delay the first answer.
Promise.all([loadEngine(), openFirst()]).then(
  () => void setTimeout(keepOffline, 1000),
  (error) => useVerdict.setState({ error: messageOf(error) }),
);
followEdits();
