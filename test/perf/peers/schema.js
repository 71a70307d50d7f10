import * as z from 'zod/mini';
import { Order } from '../../../shared/domain/order.ts';
import { ACTIONS, INTENTS } from '../../../shared/domain/result.ts';

const { order_id: _, ...stated } = Order.shape;

/** What a peer asks the model for: the result's order, and the least that says what to do with it. */
export const PeerAnswer = z.object({
  intent: z.enum(INTENTS),
  orders: z.optional(z.array(z.object(stated))),
  reasons: z.optional(z.array(z.object({ code: z.string(), message: z.string() }))),
  action: z.enum(ACTIONS),
});
