import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { Problem } from "../ui/messages";

export function CopyButton({ text }: { text?: string }) {
  const [last, setLast] = useState<{ text: string; worked: boolean }>();
  const worked = last?.text === text ? last?.worked : undefined;
  const copy = async (text: string) => {
    try {
      await navigator.clipboard.writeText(text);
      setLast({ text, worked: true });
    } catch {
      setLast({ text, worked: false });
    }
  };
  return (
    <>
      <button aria-live="polite" aria-disabled={!text} onClick={() => text && void copy(text)}>
        {worked ? <Check /> : <Copy />}
        {worked ? "Copied" : "Copy"}
      </button>
      {worked === false && <Problem>The browser would not copy it. Select the text and copy that.</Problem>}
    </>
  );
}
