import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Defended, Film, Goal, Push } from "../../generated/engine";
import { aimByKeys } from "../board/Board";
import { revealStage, Stage } from "../board/Stage";
import { direct, held, hints, type Spot, useFilm } from "../board/show";
import { Transport } from "../board/Transport";
import { Job, useAnswer } from "../engine/job";
import { CardIcon } from "../parts/CardIcon";
import { usePicker } from "../parts/CardPicker";
import { AnswerStatus, Choice, IconButton, Level, numbers } from "../parts/controls";
import { Panel } from "../parts/Panel";
import { Finding, SmallPrint } from "../parts/Sheet";
import { edit } from "../state/drafts";
import { menu } from "../state/menu";
import { remark } from "../state/notice";
import type { TaskOf } from "../state/starts";

const GOALS: [Goal, string][] = [
  ["damage", "Least damage"],
  ["elixir", "Least elixir"],
  ["alive", "Most left alive"],
  ["king", "Wake the king"],
];

type Question = [season: string, push: Push, cards: number, goal: Goal];

const job = new Job((engine, question: Question, listener) => engine.counter(...question, listener));

interface AnswerProps {
  answer: Defended;
  rank: number;
  isShown: boolean;
  onClick: () => void;
}

function Answer({ answer, rank, isShown, onClick }: AnswerProps): JSX.Element {
  return (
    <button type="button" class="row" aria-pressed={isShown} onClick={onClick}>
      <b class="rank">{rank}</b>
      {answer.cards.map((card) => (
        <CardIcon card={card} />
      ))}
      <span>
        <strong>
          {answer.cards.join(" and ")}: {answer.damage} damage taken, for {answer.cost} elixir
        </strong>
        {answer.plays.map((play) => (
          <small>{play}</small>
        ))}
      </span>
    </button>
  );
}

export function Counter({ season, task }: { season: string; task: TaskOf<"counter"> }): JSX.Element {
  const { push } = task;
  const question: Question = [season, push, task.cards, task.goal];
  const state = useAnswer(job, push.attackers.length > 0 ? question : undefined, 200);
  const found = state.status === "done" ? state.result : undefined;
  const shown = task.shown === undefined ? undefined : found?.answers[task.shown];
  /** The attacker that the held card will take the place of. One past the last adds it. */
  const [moving, setMoving] = useState(0);
  const [picker, pick] = usePicker();
  const ask = (changes: Partial<TaskOf<"counter">>): void => edit({ ...task, shown: undefined, ...changes });
  const change = (changes: Partial<Push>): void => ask({ push: { ...push, ...changes } });
  /** A card that is in the hand already changes places. */
  const deal = (old: string, card: string): void =>
    change({ hand: push.hand.map((it) => (it === old ? card : it === card ? old : it)) as Push["hand"] });

  const source: Film["source"] = shown
    ? { kind: "scenario", text: shown.scenario, patch: undefined }
    : { kind: "push", push };
  useFilm(shown ?? JSON.stringify([season, push]), { season, source }, { plays: !!shown, loops: !!shown });
  const advised = shown ?? found?.answers[0];
  useEffect(() => {
    hints.value = advised && { marks: advised.hints, from: 0, until: advised.tick };
  }, [advised]);

  const place = (card: string, index: number, spot: Spot): void => {
    direct((engine) => engine.landing(card, ...spot)).then(([x = 0, y = 0]) => {
      held.value = undefined;
      change({ attackers: push.attackers.toSpliced(index, 1, { card, at: [x, y] }) });
    }, remark);
  };
  const isFull = push.attackers.length >= menu.mostCards;
  const tap = (spot: Spot): void => {
    const card = held.peek();
    if (card !== undefined) place(card, moving, spot);
    else if (isFull) remark(`a push has at most ${menu.mostCards} cards`);
    else pick({ title: "What attacks from here?", take: (card) => place(card, push.attackers.length, spot) });
  };
  const lift = (card: string, index: number): void => {
    setMoving(index);
    held.value = card;
    // After the picker has closed, and has given the focus back.
    if (matchMedia("(pointer: fine)").matches) setTimeout(aimByKeys, 100);
  };
  const watch = (answer: Defended): void => {
    ask({ shown: answer === shown ? undefined : found?.answers.indexOf(answer) });
    revealStage();
  };

  return (
    <>
      <Stage
        isTall
        tap={{ purpose: "puts an attacker there", run: tap }}
        over={<p class="prompt">{held.value ? `Tap where ${held.value} goes` : "Tap the arena to add an attacker"}</p>}
      >
        <fieldset class="tray" aria-label="The push">
          {push.attackers.map(({ card }, index) => (
            <span class="pick Red">
              <button
                type="button"
                class="plain"
                aria-label={`Move ${card}`}
                aria-pressed={held.value === card && moving === index}
                onClick={() => lift(card, index)}
              >
                <CardIcon card={card} />
                <span>{card}</span>
              </button>
              <IconButton
                label={`Remove ${card}`}
                icon={X}
                onClick={() => change({ attackers: push.attackers.toSpliced(index, 1) })}
              />
            </span>
          ))}
          {!isFull && (
            <IconButton
              label="Add an attacker"
              icon={Plus}
              onClick={() => pick({ title: "Add an attacker", take: (card) => lift(card, push.attackers.length) })}
            />
          )}
        </fieldset>
        <Transport />
      </Stage>
      <Panel title="What stops this push?">
        {state.result && <Finding sheet={state.result.sheet} isStale={!found} />}
        {state.status === "idle" && <p class="finding">Tap the arena to set up Red's push.</p>}
        <section class="box">
          <h2>Your hand</h2>
          <div class="cards">
            {push.hand.map((card) => (
              <button
                type="button"
                class="card"
                onClick={() =>
                  pick({
                    title: `In place of ${card}`,
                    take: (other) => deal(card, other),
                  })
                }
              >
                <CardIcon card={card} />
                <span>{card}</span>
              </button>
            ))}
          </div>
          <div class="fields">
            <Choice
              label="Elixir"
              value={push.elixir}
              options={numbers(0, menu.elixirCap)}
              onChange={(elixir) => change({ elixir })}
            />
            <Level label="Level" value={push.level} onChange={(level) => change({ level })} />
            <Choice
              label="Cards to use"
              value={task.cards}
              options={[
                [1, "One"],
                [2, "Up to two"],
              ]}
              onChange={(cards) => ask({ cards })}
            />
            <Choice label="Goal" value={task.goal} options={GOALS} onChange={(goal) => ask({ goal })} />
          </div>
        </section>
        <AnswerStatus answer={state} label="Trying answers" />
        {found && found.answers.length > 0 && (
          <section class="box">
            <h2>Tap an answer to watch it</h2>
            {found.answers.map((answer, index) => (
              <Answer answer={answer} rank={index + 1} isShown={answer === shown} onClick={() => watch(answer)} />
            ))}
          </section>
        )}
        {found && <SmallPrint sheet={found.sheet} />}
        {picker}
      </Panel>
    </>
  );
}
