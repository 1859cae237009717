// CodeMirror, which only the Mod page loads.

import { closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Problem } from "../../generated/engine";

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.string, color: "var(--gold)" },
  { tag: [tags.number, tags.atom, tags.bool], color: "var(--good)" },
]);

export interface EditorProps {
  text: string;
  /** What is wrong with this very text, once that is known. */
  problems?: Problem[];
  onChange: (text: string) => void;
}

export function Editor({ text, problems, onChange }: EditorProps): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const changed = useRef(onChange);
  changed.current = onChange;

  useEffect(() => {
    view.current = new EditorView({
      parent: parent.current ?? undefined,
      doc: text,
      extensions: [
        [
          lineNumbers(),
          lintGutter(),
          history(),
          drawSelection(),
          highlightActiveLine(),
          bracketMatching(),
          closeBrackets(),
        ],
        // RON is written as Rust's values are.
        [
          StreamLanguage.define(rust),
          syntaxHighlighting(COLOURS),
          EditorView.theme({}, { dark: true }),
          EditorView.lineWrapping,
        ],
        keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        EditorView.contentAttributes.of({ "aria-label": "The mod" }),
        EditorView.updateListener.of((update) => update.docChanged && changed.current(update.state.doc.toString())),
      ],
    });
    return () => view.current?.destroy();
  }, []);

  useEffect(() => {
    const editor = view.current;
    if (!editor || !problems || editor.state.doc.toString() !== text) return;
    const marks = problems.map(
      ({ from, to, message, isFault }) => ({ from, to, message, severity: isFault ? "error" : "warning" }) as const,
    );
    editor.dispatch(setDiagnostics(editor.state, marks));
  }, [problems]);

  return (
    <>
      <div class="editor" ref={parent} />
      <ul class="problems" aria-live="polite">
        {problems?.map(({ from, to, message, isFault }) => (
          <li>
            <button
              type="button"
              class={isFault ? "fault" : "fault mild"}
              onClick={() => {
                view.current?.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
                view.current?.focus();
              }}
            >
              {message}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
