import { Problem } from "../ui/messages";
import { labelOf } from "../ui/numbers";
import { headline } from "../verdict/headline";
import { useVerdict } from "../verdict/store";

/** For a dialog that covers the verdict's card. With `waiting`, that is said in place of the error. */
export function LiveVerdict({ waiting }: { waiting?: string }) {
  const { figures, stale, error } = useVerdict();
  if (waiting || error)
    return (
      <div className="live-verdict hint">
        <Problem>{waiting ?? error}</Problem>
      </div>
    );
  return (
    <p className={`live-verdict ${stale ? "stale" : ""}`} role="status">
      {figures && (
        <>
          <strong>{labelOf(headline(figures).word)}:</strong> heroes win {headline(figures).chance}
        </>
      )}
    </p>
  );
}
