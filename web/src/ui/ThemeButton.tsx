import { Moon, Sun, SunMoon } from "lucide-react";
import { useLayoutEffect } from "react";
import { useKept } from "../work/kept";

const THEMES = [
  ["automatic", SunMoon],
  ["light", Sun],
  ["dark", Moon],
] as const;

export function ThemeButton() {
  const [place, setPlace] = useKept("theme", 0);
  const [theme, Icon] = THEMES[place] ?? THEMES[0];
  useLayoutEffect(() => document.documentElement.setAttribute("data-theme", theme), [theme]);
  return (
    <button
      className="icon"
      aria-label={`Theme: ${theme}`}
      title={`Theme: ${theme}`}
      onClick={() => setPlace((place + 1) % THEMES.length)}
    >
      <Icon />
    </button>
  );
}
