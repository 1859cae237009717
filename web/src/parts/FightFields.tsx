import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Fight, Levelled, Team } from "../../generated/engine";
import { menu } from "../state/menu";
import { USUAL_LEVEL } from "../state/starts";
import { CardIcon } from "./CardIcon";
import { usePicker } from "./CardPicker";
import { IconButton, Level } from "./controls";

function Side({
  team,
  picks,
  onChange,
}: {
  team: Team;
  picks: Levelled[];
  onChange: (picks: Levelled[]) => void;
}): JSX.Element {
  const [picker, pick] = usePicker();
  const add = (card: string) => onChange([...picks, { card, level: picks.at(-1)?.level ?? USUAL_LEVEL }]);
  return (
    <fieldset class={`side ${team}`}>
      <legend>{team}</legend>
      {picks.map(({ card, level }, index) => (
        <div class="pick">
          <button
            type="button"
            class="plain"
            aria-label={`Change ${card}`}
            onClick={() =>
              pick({ title: `In place of ${card}`, take: (card) => onChange(picks.with(index, { card, level })) })
            }
          >
            <CardIcon card={card} />
            <span>{card}</span>
          </button>
          <Level
            label={`Level of ${card}`}
            isBare
            value={level}
            onChange={(level) => onChange(picks.with(index, { card, level }))}
          />
          <IconButton label={`Remove ${card}`} icon={X} onClick={() => onChange(picks.toSpliced(index, 1))} />
        </div>
      ))}
      <button
        type="button"
        class="add"
        aria-label={`Add a card for ${team}`}
        disabled={picks.length >= menu.mostCards}
        onClick={() => pick({ title: `A card for ${team}`, take: add })}
      >
        <Plus aria-hidden /> Add a card
      </button>
      {picker}
    </fieldset>
  );
}

/** The two sides of a duel. */
export function FightFields({ fight, onChange }: { fight: Fight; onChange: (fight: Fight) => void }): JSX.Element {
  return (
    <div class="fight">
      <Side team="Blue" picks={fight.blue} onChange={(blue) => onChange({ ...fight, blue })} />
      <Side team="Red" picks={fight.red} onChange={(red) => onChange({ ...fight, red })} />
      <label class="check">
        <input type="checkbox" checked={fight.towers} onChange={() => onChange({ ...fight, towers: !fight.towers })} />
        The towers take part
      </label>
    </div>
  );
}
