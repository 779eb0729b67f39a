import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { planImport } from './importing';

expose(planImport, nodeEndpoint(parentPort!));
