import { Copy, Download } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { direct, halt, isLive, programme } from "./board/show";
import { Dialog, Fault } from "./parts/controls";
import { download } from "./parts/download";
import { draft, link } from "./state/drafts";
import { sentence } from "./state/notice";
import { comparison, questionOf } from "./tasks/Compare";

interface Offer {
  label: string;
  name: string;
  contents: string | Uint8Array;
  /** How the command line opens it. It holds no text of the visitor's. */
  command?: string;
  hash?: string;
}

/** The files that the work in hand can become. */
async function offers(): Promise<Offer[]> {
  const { work, file } = draft.peek();
  const { season, task } = work;
  const found: Offer[] = [];
  if (task.kind === "mod") {
    found.push({
      label: "The mod",
      name: "mod.ron",
      contents: task.text,
      command: `crowntick run --season ${season} --mod mod.ron`,
    });
  }
  if (programme.peek()?.hasPhases) {
    const [name, { replay, hash }] = [`crowntick-${task.kind}.ron`, await direct((engine) => engine.save())];
    found.push({ label: "The replay on the board", name, contents: replay, command: `crowntick verify ${name}`, hash });
  } else if (task.kind === "watch") {
    found.push({ label: "The trace", name: task.file, contents: file });
  }
  const compared = task.kind === "compare" ? comparison.about(questionOf(season, task)) : undefined;
  if (compared?.status === "done" && compared.result) {
    const [name, { results, hash }] = ["crowntick-results.jsonl", compared.result];
    found.push({ label: "Every game's result", name, contents: results, command: `crowntick merge ${name}`, hash });
  }
  return found;
}

export function Share({ onClose }: { onClose: () => void }): JSX.Element {
  const [address, setAddress] = useState("");
  const [files, setFiles] = useState<Offer[]>([]);
  const [said, setSaid] = useState<{ text: string; isFault?: true }>();
  useEffect(() => {
    const fail = (error: unknown) => setSaid({ text: sentence(error), isFault: true });
    const gather = async (): Promise<void> => {
      if (isLive.peek() || draft.peek().work.task.kind === "watch") await halt();
      await offers().then(setFiles, fail);
      setAddress(await link());
    };
    gather().catch(fail);
  }, []);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(address);
      setSaid({ text: "The link is copied." });
    } catch {
      setSaid({ text: "This browser will not copy it: select the link, and copy it yourself.", isFault: true });
    }
  };
  return (
    <Dialog title="Share" onClose={onClose}>
      <p class="muted">The link holds everything that you have set up here. No server stores it.</p>
      <div class="fields link">
        <input
          type="text"
          readOnly
          aria-label="The link"
          value={address}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="button" class="main" disabled={!address} onClick={copy}>
          <Copy aria-hidden /> Copy
        </button>
      </div>
      {said?.isFault ? <Fault>{said.text}</Fault> : <p role="status">{said?.text}</p>}
      {files.map(({ label, name, contents, command, hash }) => (
        <div class="box offer">
          <button type="button" onClick={() => download(name, contents)}>
            <Download aria-hidden /> {label}
          </button>
          {command && <code>{command}</code>}
          {hash && (
            <small class="muted">
              Its hash is <output>{hash}</output>, here and on the command line.
            </small>
          )}
        </div>
      ))}
    </Dialog>
  );
}
