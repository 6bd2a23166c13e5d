import { X } from "lucide-react";
import { useEffect, useId, useRef, type ReactNode } from "react";

interface Props {
  title: string;
  onClose: () => void;
  wide?: boolean;
  /** Stays in view below what scrolls. */
  footer?: ReactNode;
  children: ReactNode;
}

/** Open for as long as it is rendered. On a phone it fills the screen. */
export function Dialog({ title, onClose, wide, footer, children }: Props) {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => opener?.focus();
  }, [dialog]);
  return (
    <dialog
      ref={dialog}
      className={wide ? "wide" : undefined}
      aria-labelledby={id}
      onClose={(event) => event.target === event.currentTarget && onClose()}
    >
      <div className="dialog-head">
        <h2 id={id}>{title}</h2>
        <button className="icon" aria-label="Close" onClick={onClose}>
          <X />
        </button>
      </div>
      <div className="dialog-body stack">{children}</div>
      {footer && <div className="dialog-foot row">{footer}</div>}
    </dialog>
  );
}
