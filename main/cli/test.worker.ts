import { serveTrials } from '../../runtime/serve-trials';
import { serve } from '../workers/workers';

serveTrials(serve);
