import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Cards } from "../../generated/engine";
import { desk } from "../engine/helper";
import { draft } from "../state/drafts";
import { complain } from "../state/notice";
import { CardIcon } from "./CardIcon";
import { Dialog } from "./controls";

/** A choice that the picker is open for. */
export interface Picking {
  title: string;
  take: (card: string) => void;
}

function CardPicker({ title, take, onClose }: Picking & { onClose: () => void }): JSX.Element {
  const [words, setWords] = useState("");
  const [cards, setCards] = useState<Cards>();
  const { season, task } = draft.peek().work;
  const search = (text: string) =>
    desk.call((engine) => engine.search(season, task.kind === "mod" ? task.text : undefined, text));
  useEffect(() => {
    search(words).then(setCards, complain);
  }, [words]);
  const choose = (card: string | undefined): void => {
    if (card === undefined) return;
    onClose();
    take(card);
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          search(words).then((found) => choose(found[0]?.card), complain);
        }}
      >
        <input
          type="search"
          aria-label="Find a card"
          placeholder="Find a card, such as hog, mk or evo"
          maxLength={60}
          // A phone's keyboard would cover the cards.
          autofocus={matchMedia("(pointer: fine)").matches}
          onInput={(event) => setWords(event.currentTarget.value)}
        />
      </form>
      <div class="shelf">
        {cards?.map(({ card, cost }) => (
          <button type="button" key={card} class="card" onClick={() => choose(card)}>
            <CardIcon card={card} cost={cost} />
            <span>{card}</span>
          </button>
        ))}
        {cards?.length === 0 && <p class="muted">No card has such a name.</p>}
      </div>
    </Dialog>
  );
}

/** The picker's dialog, if it is open, and a function that opens it. */
export function usePicker(): [JSX.Element | undefined, (picking: Picking) => void] {
  const [picking, setPicking] = useState<Picking>();
  return [picking && <CardPicker {...picking} onClose={() => setPicking(undefined)} />, setPicking];
}
