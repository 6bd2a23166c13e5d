import "@fontsource-variable/inter/wght.css";
import "@fontsource/barlow-condensed/latin-600.css";
import "./ui/theme.css";
import "./ui/controls.css";
import "./app.css";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { loadEngine, messageOf } from "./engine/python";
import { followEdits, useVerdict } from "./verdict/store";
import { openFirst } from "./work/opening";

createRoot(document.getElementById("app")!).render(<App />);
Promise.all([loadEngine(), openFirst()]).catch((error) => useVerdict.setState({ error: messageOf(error) }));
followEdits();
