// The plain controls that every part of the page uses.

import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import type { JobState, useAnswer } from "../engine/job";
import { menu } from "../state/menu";

interface IconButtonProps {
  label: string;
  icon: LucideIcon;
  onClick: () => void;
  pressed?: boolean;
  main?: boolean;
}

export function IconButton({ label, icon: Icon, onClick, pressed, main }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={main ? "icon main" : "icon"}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      onClick={onClick}
    >
      <Icon aria-hidden />
    </button>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: readonly (readonly [T, string])[];
  onChange: (value: T) => void;
  /** Whether only a screen reader tells its label. */
  isBare?: boolean;
}

/** A value that is none of the options, as a link may bring, is listed too. */
export function Choice<T>({ label, value, options, onChange, isBare }: ChoiceProps<T>): JSX.Element {
  const all = options.some(([it]) => it === value) ? options : [...options, [value, String(value)] as const];
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={isBare ? "unseen" : ""}>
        {label}
      </label>
      <select
        id={id}
        value={all.findIndex(([it]) => it === value)}
        onChange={(event) => {
          const chosen = all[event.currentTarget.selectedIndex];
          if (chosen) onChange(chosen[0]);
        }}
      >
        {all.map(([, text], index) => (
          <option value={index}>{text}</option>
        ))}
      </select>
    </div>
  );
}

export function numbers(from: number, to: number, prefix = ""): [number, string][] {
  return Array.from({ length: to - from + 1 }, (_, index) => [from + index, `${prefix}${from + index}`]);
}

export function Level(props: Omit<ChoiceProps<number>, "options">): JSX.Element {
  return <Choice {...props} options={numbers(1, menu.topLevel, props.isBare ? "Lv " : "")} />;
}

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: DialogProps): JSX.Element {
  const ref = useRef<HTMLDialogElement>(null);
  /** Whether the last press began on the backdrop. The tap that opens it may end there. */
  const isOutside = useRef(false);
  useEffect(() => {
    const opener = document.activeElement;
    ref.current?.showModal();
    return () => opener instanceof HTMLElement && opener.focus({ preventScroll: true });
  }, []);
  return (
    <dialog
      ref={ref}
      aria-label={title}
      onClose={onClose}
      onPointerDown={(event) => {
        isOutside.current = event.target === ref.current;
      }}
      onClick={() => isOutside.current && onClose()}
      onKeyDown={() => {
        isOutside.current = false;
      }}
    >
      <div>
        <header>
          <h2>{title}</h2>
          <IconButton label="Close" icon={X} onClick={onClose} />
        </header>
        {children}
      </div>
    </dialog>
  );
}

export function Fault({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="fault" role="alert">
      {children}
    </p>
  );
}

interface StatusProps {
  state: JobState<unknown>;
  label: string;
  cancel: () => void;
  retry?: () => void;
}

/** How a job is going. Quick work shows nothing, since the bar fades in late. */
export function Status({ state, label, cancel, retry }: StatusProps): JSX.Element | null {
  if (state.status === "failed") return <Fault>{state.fault}</Fault>;
  if (state.status === "cancelled" && retry) {
    return (
      <div class="status">
        <span>Cancelled.</span>
        <button type="button" onClick={retry}>
          Start again
        </button>
      </div>
    );
  }
  return state.status !== "running" ? null : (
    <div class="status running">
      <span>{label}</span>
      <progress aria-label={label} value={state.progress} />
      <button type="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}

/** The status of a question that asks itself. */
export function AnswerStatus({ answer, label }: { answer: ReturnType<typeof useAnswer>; label: string }): JSX.Element {
  return <Status state={answer} label={label} cancel={answer.cancel} retry={answer.retry} />;
}
