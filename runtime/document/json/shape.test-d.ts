// The type check runs this file: each line under `@ts-expect-error` must be refused.
import { defineFormat } from './format';
import { BOOL, choice, list, NUMBER, objectOf, orElse, required, TEXT, vector } from './shape';

interface Step {
  readonly name: string;
  readonly pace?: 'walk' | 'run';
  readonly stops: readonly (readonly [number, number])[];
}

const name = required(TEXT);
const pace = choice('walk', 'run');
const stops = orElse(list(vector(2)), []);
const step = objectOf<Step>({ name, pace, stops });

// @ts-expect-error A member of the type has no shape.
objectOf<Step>({ name, stops });
// @ts-expect-error The type has no such member.
objectOf<Step>({ name, pace, stops, hidden: BOOL });
// @ts-expect-error The member holds another type.
objectOf<Step>({ name: required(NUMBER), pace, stops });
// @ts-expect-error A file could leave out what the type requires.
objectOf<Step>({ name: TEXT, pace, stops });
// @ts-expect-error A document could leave out what its file requires.
objectOf<Step>({ name, pace: required(pace), stops });
// @ts-expect-error A choice lacks an option.
objectOf<Step>({ name, pace: choice('walk'), stops });
// @ts-expect-error A choice has an option too many.
objectOf<Step>({ name, pace: choice('walk', 'run', 'fly'), stops });
// @ts-expect-error A list holds other items.
objectOf<Step>({ name, pace, stops: orElse(list(vector(3)), []) });
// @ts-expect-error A default is of another type.
orElse(NUMBER, 'one');

interface Plan {
  readonly format: 'plan';
  readonly version: 1;
  readonly first?: Step;
}

const plan = { name: 'plan', version: 1, migrations: [], noun: 'a plan' } as const;
defineFormat<Plan>({ ...plan, members: { first: step } });
// @ts-expect-error The format is at another version than its type.
defineFormat<Plan>({ ...plan, version: 2, members: { first: step } });
// @ts-expect-error A member of the file's top has no shape.
defineFormat<Plan>({ ...plan, members: {} });
// @ts-expect-error The file's top has no such member.
defineFormat<Plan>({ ...plan, members: { first: step, last: step } });
