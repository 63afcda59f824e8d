import { judgeModel } from './judge-models.js';
import { answerJobs } from './pool.js';

answerJobs(judgeModel);
