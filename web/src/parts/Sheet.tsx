// The engine's reports. Their words and tables are the command line's own.

import type { ComponentChildren, JSX } from "preact";
import type { Cell, Section, Sheet } from "../../generated/engine";
import { CardIcon } from "./CardIcon";

/** A longer table is cut, since a patch can change thousands of pairs. */
const MOST_ROWS = 150;

function Content({ text, cards, bar, interval }: Cell): JSX.Element {
  return (
    <span class={bar === undefined ? "cell" : "cell bar"} style={bar === undefined ? undefined : { "--share": bar }}>
      {cards.map((card) => (
        <CardIcon card={card} label={text.includes(card) ? undefined : card} />
      ))}
      <span class={text === "Blue" || text === "Red" ? text : undefined}>{text}</span>
      {interval && (
        <i class="interval" style={{ "--low": interval[0], "--value": interval[1], "--high": interval[2] }} />
      )}
    </span>
  );
}

function Scroller({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll what is wide
    <section class="scroller" tabIndex={0} aria-label={label}>
      {children}
    </section>
  );
}

function Body({ section }: { section: Section }): JSX.Element {
  if (section.kind === "plot") {
    return (
      <Scroller label={section.heading}>
        <img class="plot" alt={section.heading} src={`data:image/svg+xml,${encodeURIComponent(section.svg)}`} />
      </Scroller>
    );
  }
  if (section.kind === "lines") return <Lines lines={section.lines} />;
  const align = (column: number) => (column < section.words ? "word" : "figure");
  const hidden = section.rows.length - MOST_ROWS;
  return (
    <Scroller label={section.heading}>
      <table>
        <thead>
          <tr>{section.headings.map(({ text }, column) => (text ? <th class={align(column)}>{text}</th> : <td />))}</tr>
        </thead>
        <tbody>
          {section.rows.slice(0, MOST_ROWS).map((row) => (
            <tr>
              {row.map((cell, column) => (
                <td class={align(column)}>
                  <Content {...cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {hidden > 0 && <p class="muted">And {hidden} more rows, which the command line lists.</p>}
    </Scroller>
  );
}

function Lines({ lines }: { lines: string[] }): JSX.Element {
  return (
    <>
      {lines.map((line) => (
        <p>{line}</p>
      ))}
    </>
  );
}

export function Finding({ sheet, isStale }: { sheet: Sheet; isStale?: boolean }): JSX.Element {
  return (
    <p class={isStale ? "finding stale" : "finding"} role="status">
      {sheet.finding}
    </p>
  );
}

export function Sections({ sections }: { sections: Section[] }): JSX.Element {
  return (
    <>
      {sections.map((section) => (
        <div class={`box ${section.kind}`}>
          <h2>{section.heading}</h2>
          <Body section={section} />
        </div>
      ))}
    </>
  );
}

export function SmallPrint({ sheet }: { sheet: Sheet }): JSX.Element {
  return (
    <div class="small-print">
      <Lines lines={[...sheet.facts, ...sheet.notes]} />
    </div>
  );
}
