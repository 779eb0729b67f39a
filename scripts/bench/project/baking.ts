// Baking a project, and baking it again after one edit. Prints its samples as JSON.
import { catalogueOf } from '../../../runtime/catalogue';
import { Baker } from '../../../runtime/project/bake/baker';
import { ProjectFiles } from '../../../runtime/project/check/project-files';
import { filesOf, pathOf, record, SIZES, textOf, treeOf, type Samples } from './files';

const EDITS = 101;
/** Two levels down, so that an edit is baked again in two callers. */
const EDITED = 4;

const samples: Samples = {};

function time(size: number, name: string, job: () => unknown): void {
  const start = performance.now();
  job();
  record(samples, size, { [name]: performance.now() - start });
}

function bake(baker: Baker): void {
  const [error] = baker.errors();
  if (error) throw new Error(error.message);
}

const projects = SIZES.map((size) => {
  const files = new ProjectFiles(catalogueOf);
  for (const [path, text] of Object.entries(filesOf(size))) files.set(path, text);
  const baker = new Baker(files);
  time(size, 'bake, ms', () => bake(baker));
  return { size, files, baker, before: Buffer.from(baker.bytes()) };
});

// The two projects take turns, so that whatever else the machine does falls on both.
for (let edit = 0; edit < EDITS; edit++) {
  const text = textOf(treeOf(EDITED, 3 + edit));
  for (const { size, files, baker } of projects) {
    time(size, 'bake after an edit, ms', () => {
      files.set(pathOf(EDITED), text);
      baker.forget(pathOf(EDITED));
      bake(baker);
    });
  }
}
for (const { size, baker, before } of projects) {
  if (before.equals(baker.bytes())) throw new Error('An edit did not reach the pack.');
  time(size, "join the pack's file, ms", () => baker.bytes());
}
console.log(JSON.stringify(samples));
