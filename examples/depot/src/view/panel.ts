// The side panel, which is plain HTML.
import { debug, world } from '../ai';
import { CASES, CAST, PLAYER } from '../level';
import { newGame } from '../rules';
import { hasSave, load, save } from '../saves';
import { game } from '../state';
import { COLOURS } from './measures';

const BANNERS = { open: '', won: 'You got away with it.', lost: 'They got you.' };

const find = (selector: string, within: ParentNode = document) =>
  within.querySelector<HTMLElement>(selector)!;

function write(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

function fill(bar: HTMLElement, entity: number): void {
  bar.style.width = `${Math.min(100, (100 * game.bodies[entity]!.health) / CAST[entity]!.health)}%`;
}

const rows = CAST.flatMap(({ name, look }, entity) => {
  if (entity === PLAYER) return [];
  const template = find('#soldier') as HTMLTemplateElement;
  const row = find('#squad').appendChild(
    find('li', template.content).cloneNode(true) as HTMLElement,
  );
  row.style.setProperty('--colour', COLOURS[look]);
  write(find('b', row), name);
  return { entity, row };
});

find('#save').onclick = save;
find('#load').onclick = load;
find('#restart').onclick = newGame;

export function showPanel(): void {
  for (const { entity, row } of rows) {
    const { agent, health } = game.bodies[entity]!;
    const task = world.running(agent).findLast(({ kind }) => kind === 'task');
    // Between two tasks nothing runs, and the last one stays on show.
    if (task) write(find('.doing', row), task.path.slice(-2).join(' › '));
    write(find('.ammo', row), `${world.get(agent, 'ammo')} / ${world.get(agent, 'magazine')}`);
    fill(find('i', row), entity);
    row.classList.toggle('down', health <= 0);
  }

  const standing = rows.map(({ entity }) => game.bodies[entity]!).find(({ health }) => health > 0);
  const alarm = standing ? world.get(standing.agent, 'alarm') : 'Calm';
  document.body.dataset.alarm = alarm;
  write(find('#alarm'), alarm);

  const left = game.cases.length;
  const goal = `Take the yellow cases: ${CASES.length - left} of ${CASES.length}`;
  write(find('#goal'), left > 0 ? goal : 'Now back to the exit.');
  write(find('#health'), `${Math.ceil(game.bodies[PLAYER]!.health)}`);
  fill(find('#health-bar'), PLAYER);
  write(find('#news'), game.news.join('\n'));
  write(find('#banner'), debug?.held ? 'Held by the debugger' : BANNERS[game.outcome]);
  find('#load').toggleAttribute('disabled', !hasSave());
}
