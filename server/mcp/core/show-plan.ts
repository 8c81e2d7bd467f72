import * as z from 'zod';
import { dropPlan } from '../../plans/lifecycle.ts';
import { resume } from '../../plans/progress.ts';
import { intendedPlan, latestPlan, noPlanMessage } from '../../plans/store.ts';
import { describePlan, describeWorkInHand } from '../../session/status.ts';
import { defineTool } from '../../tool.ts';
import { planId } from './parameters.ts';

export const showPlan = defineTool({
  name: 'show_plan',
  description:
    'Show a plan, or the work in hand, with the live state of its checks. `resume` makes a plan active in this session; `drop` closes it with no outcome.',
  effect: 'writes',
  input: { session_id: planId, action: z.enum(['resume', 'drop']).optional() },
  async run({ session_id, action }, context) {
    if (action === 'drop') return `Plan ${dropPlan(context, intendedPlan(context, session_id)).id} is dropped.`;
    if (!action && !session_id) {
      const unplanned = await describeWorkInHand(context);
      if (unplanned || !latestPlan(context)) return unplanned || noPlanMessage(context);
    }
    const plan = action === 'resume' ? resume(context, session_id) : intendedPlan(context, session_id);
    return describePlan(context, plan);
  },
});
