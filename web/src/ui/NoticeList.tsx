import { X } from "lucide-react";
import { Problem } from "./messages";
import { dismiss, useNotices } from "./notices";

export function NoticeList() {
  const { notices } = useNotices();
  return (
    <section className="notices" aria-label="Notices" aria-live="polite">
      {notices.map(({ text, problem, action }) => (
        <div key={text} className="notice">
          {problem ? <Problem>{text}</Problem> : <p>{text}</p>}
          {action && (
            <button
              onClick={() => {
                dismiss(text);
                action.run();
              }}
            >
              {action.label}
            </button>
          )}
          <button className="icon" aria-label="Dismiss" onClick={() => dismiss(text)}>
            <X />
          </button>
        </div>
      ))}
    </section>
  );
}
