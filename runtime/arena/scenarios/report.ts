import { csvFormatRows } from 'd3-dsv';
import type { Guides } from '../../nodes/guide';
import { contextOf } from '../programs';
import { setupOf } from './run-scenario';
import type { Series } from './runner';
import { type Difference, differenceOf, heldOn, lengthOf, type Spread } from './tally';
import { describeExpectation, nodeNamer } from './wording';

/** One way of playing a scenario, such as with a preset. A scenario that is not compared has one side. */
export interface Side {
  readonly label: string;
  readonly series: Series;
}

export type Report = ReturnType<typeof reportOf>;
export type MeasureReport = Report['measures'][number];

/** What came of a scenario over its seeds, as the app shows it and `espalier test --json` prints it. */
export function reportOf(file: string, sides: readonly Side[], guides: Guides) {
  const trial = sides.at(-1)?.series.trial;
  const { expectations = [], measures = [] } = trial?.scenario ?? {};
  const tallies = sides.map(({ series }) => series.tally);
  const differenceIn = ([first, second]: Spread['values'][]) =>
    second && differenceOf(first!, second);
  return {
    scenario: file,
    sides: sides.map(({ label }, side) => {
      const { seeds, failed, faults } = tallies[side]!;
      const errors = faults.map(({ seed, failure }) => ({ seed, found: failure.found }));
      return { label, seeds, failedSeeds: failed, errors };
    }),
    expectations: expectations.map((expectation, index) => ({
      text: describeExpectation(
        expectation,
        setupOf(trial!)?.scene,
        nodeNamer(contextOf(trial!.sources), guides),
      ),
      sides: tallies.map(({ seeds, expectations }) => {
        const failedSeeds = expectations[index]!.map(({ seed }) => seed);
        return { held: seeds.length - failedSeeds.length, failedSeeds };
      }),
      difference: differenceIn(tallies.map((tally) => heldOn(tally, index))),
    })),
    measures: measures.map((measure, index) => ({
      name: measure.name,
      type: measure.type,
      seconds: lengthOf(measure),
      sides: tallies.map((tally) => tally.measures[index]!),
      difference: differenceIn(tallies.map((tally) => tally.measures[index]!.values)),
    })),
  };
}

const STATISTICS = ['mean', 'deviation', 'min', 'low', 'median', 'high', 'max'] as const;

/** A row for each side of each expectation and measure. The difference stands in the second side's. */
export function csvOf(reports: readonly Report[]): string {
  const head = ['scenario', 'kind', 'name', 'side', 'seeds', 'held', 'never'];
  const rows = reports.flatMap(({ scenario, sides, expectations, measures }) => {
    const row = (kind: string, name: string, side: number, own: unknown[], change?: Difference) => {
      const { label, seeds } = sides[side]!;
      const { mean, margin, verdict } = (side > 0 && change) || {};
      return [scenario, kind, name, label, seeds.length, ...own, mean, margin, verdict];
    };
    return [
      ...expectations.flatMap(({ text, sides, difference }) =>
        sides.map(({ held }, side) =>
          row('expectation', text, side, [held, null, ...STATISTICS.map(() => null)], difference),
        ),
      ),
      ...measures.flatMap(({ name, type, sides, difference }) =>
        sides.map(({ never, summary }, side) =>
          row(
            type,
            name,
            side,
            [null, never, ...STATISTICS.map((it) => summary?.[it])],
            difference,
          ),
        ),
      ),
    ];
  });
  const all = [[...head, ...STATISTICS, 'difference', 'margin', 'verdict'], ...rows];
  return `${csvFormatRows(all.map((cells) => cells.map(cellOf)))}\n`;
}

/** A spreadsheet would run text that starts as a formula does, unless an apostrophe comes first. */
function cellOf(value: unknown): string {
  if (typeof value === 'number') return String(Number(value.toPrecision(9)));
  return typeof value === 'string' ? value.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'") : '';
}
