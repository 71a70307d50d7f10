id: base/decision
parent: base/desk
applies_to: any
must_collect: [customer, pickup_place, delivery_place, pickup_date, size]
text: |
  # What the sender wants
  Judge by the newest text. Quoted and forwarded text is history, and counts only as far as the newest text points to it. Subjects go stale.
  - `new_order`: a firm request to move freight, however informal or incomplete. So is a transport order or rate confirmation addressed to the desk, even with no covering words or with a request to sign or confirm it; "OK, go ahead" above the desk's offer; and an answer to the desk's question about an order that is not yet booked. A change before the desk has taken the order is a correction: record the corrected order as new.
  - `amendment`: a change to an order that the desk has already taken, also when it is sent again in full. Record the order as it would stand afterwards.
  - `cancellation`: a load is called off, in whatever words. Record the order as it stood. Cancellation terms in small print cancel nothing.
  - `quote_request`: asks for a price or whether a truck is free, however complete, or haggles without accepting.
  - `other`: a carrier offering a truck, a mass list of loads, a declined offer, a status question, an invoice, a proof of delivery, a loading list, thanks above an order already taken, a newsletter, an auto-reply, an order that the desk itself gave to a haulier, and the haulier's "OK" above it.

  # The action
  - `no_order`: for `quote_request` and `other`. Give only summary, intent and action. If the sender may want freight moved or changed and you cannot tell, it is a hold instead.
  - `book`: a firm new order with no doubt, where every truck has a customer name; a pickup and a delivery, each with a city or postcode and a street or company; a pickup day; and a size (weight, loading metres, a count of pallets or pallet places, or a container type). A temperature-controlled load also needs its temperature, and a container its number or booking. Price, reference, delivery day, times and goods description are never required.
  - `hold`: every other new order, and every amendment, cancellation and load of dangerous goods. Still record all that is known.

  Add a doubt, and leave the disputed value out, for:
  - `conflict`: two statements disagree, such as body and attachment, and neither is marked as a correction. An explicit correction settles it: record only the corrected value. Record a stated total, a weekday and a container number as they are written, and leave those to code.
  - `ambiguous`: two readings survive, even for a value that is not required (day and month; a weight that fits both each and total; two towns of one name), the order is conditional ("book it if under…"), or a go-ahead picks none of several offers.
  - `missing_field`: the message points to something that is not there ("the usual address", "see attached" with no file). Other gaps need no doubt: just leave the value out and hold.
  - `unreadable_attachment`: a scan or photo that may hold the order is illegible.
  - `implausible`: no truck could carry it. Here alone, record the values all the same.
  What common sense in the trade settles is no doubt: an evident typo, a name spelt two ways, a net beside a gross weight, or a weight that is plausible only as a total.
