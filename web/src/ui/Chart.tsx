import { useEffect, useRef, useState } from "react";
import type * as Plotting from "@observablehq/plot";

export type Plot = typeof Plotting;

interface Props {
  /** What it shows, for those who cannot see it. */
  description: string;
  /** Keep it stable with useCallback. Colours are the page's variables, as in "var(--heroes)". */
  draw: (Plot: Plot, width: number) => Plotting.PlotOptions;
}

/** An Observable Plot that fills its column. The library loads after the page has shown. */
export function Chart({ description, draw }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [Plot, setPlot] = useState<Plot>();
  useEffect(() => {
    void import("@observablehq/plot").then(setPlot);
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry!.contentRect.width)));
    observer.observe(holder.current!);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    if (!Plot || !width) return;
    const chart = Plot.plot({
      width,
      style: { fontFamily: "inherit", fontSize: "13px" },
      ...draw(Plot, width),
    });
    chart.setAttribute("aria-hidden", "true");
    holder.current!.replaceChildren(chart);
  }, [Plot, width, draw]);
  return <div ref={holder} className="chart" role="img" aria-label={description} />;
}
