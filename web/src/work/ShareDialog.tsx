import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { messageOf } from "../engine/python";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/fields";
import { Caution, Problem } from "../ui/messages";
import { linkTo } from "./links";
import { useDraft } from "./store";

/** The longest message of some chat programs. */
const LONG = 2000;

export function ShareDialog({ onClose }: { onClose: () => void }) {
  const draft = useDraft();
  const [{ link, error, copied }, setState] = useState<{ link?: string; error?: string; copied?: boolean }>(
    {},
  );
  useEffect(() => {
    linkTo(draft).then(
      (link) => setState({ link }),
      (error) => setState({ error: messageOf(error) }),
    );
  }, [draft]);
  const copy = async (link: string) => {
    try {
      await navigator.clipboard.writeText(link);
      setState({ link, copied: true });
    } catch {
      setState({ link, error: "The browser would not copy it. Select the link, and copy it yourself." });
    }
  };
  return (
    <Dialog
      title="Share a link"
      onClose={onClose}
      footer={
        link && (
          <button className="primary" aria-live="polite" onClick={() => void copy(link)}>
            {copied ? (
              <>
                <Check /> Copied
              </>
            ) : (
              <>
                <Copy /> Copy the link
              </>
            )}
          </button>
        )
      }
    >
      <p>
        The link itself holds this encounter and its dice. Whoever opens it gets a copy, with the same
        figures, and sees every villain’s sheet.
      </p>
      {link && (
        <Field label="Link">
          {(linked) => <input {...linked} readOnly value={link} onFocus={(event) => event.target.select()} />}
        </Field>
      )}
      {link && link.length > LONG && (
        <Caution>
          It has {link.length.toLocaleString("en")} characters, and some chat programs cut links that long. An
          e-mail or an exported file is safer.
        </Caution>
      )}
      {error && <Problem>{error}</Problem>}
    </Dialog>
  );
}
