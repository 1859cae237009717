import { FolderOpen } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { openFiles } from "../state/opening";

function choose(): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => openFiles(input.files);
  input.click();
}

export function OpenButton({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <button type="button" onClick={choose}>
      <FolderOpen aria-hidden /> <span>{children}</span>
    </button>
  );
}
