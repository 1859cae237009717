import type { JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { Pairing } from "../../generated/engine";
import { desk } from "../engine/helper";
import { draft } from "../state/drafts";
import { menu } from "../state/menu";
import { sentence } from "../state/notice";
import { CardIcon } from "./CardIcon";
import { usePicker } from "./CardPicker";
import { Choice, Fault } from "./controls";

export const BOTS: [string, string][] = [
  ["learned", "Learned: a trained network"],
  ["search", "Search: looks ahead"],
  ["scripted", "Scripted: easier"],
  ["random", "Random: easiest"],
];

function DeckField({
  label,
  text,
  onChange,
}: {
  label: string;
  text: string;
  onChange: (text: string) => void;
}): JSX.Element {
  const [read, setRead] = useState<{ entries: string[]; fault?: string }>({ entries: [] });
  const [picker, pick] = usePicker();
  const [id, { season }] = [useId(), draft.value.work];
  useEffect(() => {
    desk
      .call((engine) => engine.readDeck(season, text))
      .then(
        (entries) => setRead({ entries }),
        (error) => setRead({ entries: [], fault: text.trim() ? sentence(error) : undefined }),
      );
  }, [text, season]);
  // A card that is swapped keeps its level.
  const swap = (index: number) => (card: string) =>
    onChange(read.entries.map((entry, place) => (place === index ? entry.replace(/^[^@]*/, card) : entry)).join(", "));
  return (
    <section class="box deck">
      <header>
        <h2>
          <label for={id}>{label}</label>
        </h2>
        <Choice
          label={`A ready deck for ${label}`}
          isBare
          value={menu.decks.includes(text) ? text : ""}
          options={[["", "Ready decks"], ...menu.decks.map((name) => [name, name] as const)]}
          onChange={(name) => name && onChange(name)}
        />
      </header>
      <input
        id={id}
        type="text"
        value={text}
        maxLength={2000}
        placeholder="Paste a deck link, or list eight cards"
        autocomplete="off"
        spellcheck={false}
        aria-invalid={read.fault !== undefined}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {read.fault ? (
        <Fault>{read.fault}</Fault>
      ) : (
        <p class="muted">Paste a deck link from the game or a site, or tap a card to swap it.</p>
      )}
      <div class="cards">
        {read.entries.slice(0, menu.deckSize).map((entry, index) => (
          <button type="button" class="card" onClick={() => pick({ title: `In place of ${entry}`, take: swap(index) })}>
            <CardIcon card={entry.split("@")[0] ?? entry} />
            <span>{entry}</span>
          </button>
        ))}
      </div>
      {read.entries[menu.deckSize] && <p class="muted">In the towers: {read.entries[menu.deckSize]}</p>}
      {picker}
    </section>
  );
}

interface Props {
  labels: [string, string];
  pairing: Pairing;
  onChange: (pairing: Pairing) => void;
}

/** Two decks, side by side. */
export function PairingFields({ labels, pairing, onChange }: Props): JSX.Element {
  const [first, second] = pairing.decks;
  return (
    <div class="decks">
      <DeckField label={labels[0]} text={first} onChange={(text) => onChange({ ...pairing, decks: [text, second] })} />
      <DeckField label={labels[1]} text={second} onChange={(text) => onChange({ ...pairing, decks: [first, text] })} />
    </div>
  );
}
