id: base/reading
parent: base/decision
text: |
  # Reading an order
  - One truck is one order. Two trucks or two containers are two orders, each in full, with its own values and the price for one. Several stops or shipment blocks under one number and price are one order, and so is the same order in body and attachment.
  - Standard terms and footers say nothing about this load: not its temperature, hazard, weight, times or pallet exchange. A printed 0, dash, "TBD", empty label or unticked box states nothing.
  - `customer`: the company that orders and pays, as written, with its legal form if that is given. On a form or rate confirmation it is the issuer, as on the letterhead (else in the footer or under "bill to"), not the carrier addressed, the shipper, the consignee or the issuer's own client. It is never the desk: when desk staff forward a mail, it is the original sender. With no signature, it is the company that the sender calls "us".
  - `ref`: the customer's number for this order, without its label: the one that the invoice must quote, else the one in the title or subject. A number that the driver quotes at a gate belongs to that stop. An old order's reference, price, size and times never carry over to a new one.
  - `price`: the agreed freight for one truck before tax, as "950 EUR": the last figure accepted, or the stated total with fuel and agreed surcharges. If only its parts are stated, list them: "1200+96.5 USD". A ceiling, target, rejected bid, goods value, penalty, waiting fee or rate per kilometre or tonne is none. A bare $ is the sender's currency.
  - `equipment`, only if named: a curtainsider or tilt in any language is `tautliner`, and `mega` wins over it; a US dry van or a box trailer is `box`; a small delivery van is `van`; any temperature-controlled truck is `reefer`; any sea container is `container`.
  - `notes`: only what a dispatcher must know about this load and no field holds, such as gate hours beside an appointment, a net weight, vessel dates or cut-offs. Under ten words, and usually none: nothing routine, and nothing that the terms say.

  # Numbers
  Write numbers with a decimal point and no grouping, in the unit that the sender used. Separators follow the writer's country and plausibility: a German "1.200 kg" is 1200, "12,400" loading metres is 12.4, and "18000,000" kg is 18000.
  For every number that you take from words ("a pallet", "a dozen", "noon", "half past seven", "five three two one five", "18 below zero"), add the words and their reading to `spelled`: ["a pallet","1"], ["noon","12:00"], ["18 below zero","-18"].

  # Goods
  One string for each stated line, never merged: measures parted by commas, then a colon and the goods' name, in a word or two, if it is given.
  "4 pallet, 600 kg each, 1.6 ldm, 120x80x150 cm, stackable, from 0, to 2: tiles"
  - Count: pallet (also EP, EUR pallet, skid), carton, crate, drum, ibc, roll, bag, piece or other. Count the outermost unit: 240 cartons on 6 pallets is "6 pallet". Pallet places are "33 places", not a count.
  - Weight: gross, in kg, t, lb or ton (the US ton of 2000 lb; a ton elsewhere is t). With no unit it is lb in the US and kg elsewhere. Add "each" only when the weight is per package; if the line's total is stated too, give that instead. A net weight alone goes to notes. A weight repeated at pickup and delivery counts once. A vehicle's length or class ("13.6 m", "7.5-tonner", "53' van") is no size.
  - "ldm" only where loading metres are stated. Dimensions are one package's, in mm, cm, m, in or ft. "stackable" or "unstackable" only if stated.
  - "from" and "to" count stops from 0, and only where there are several pickups or several deliveries.
  - `total`: the sender's own total over several lines, as written even if it looks wrong: "15 pallet, 9550 kg". A sum row is no goods line.

  # Temperature, hazards, containers
  - `temperature`: the transport's set point or range, not the pre-cooling's: "-18 C", "2..8 C", "34 F", or "?" when the load needs one and none is stated ("frozen" is none). A reefer that runs dry or switched off is "off".
  - `hazards`: a row [UN number, class, packing group] for each, "" where unknown. A UN number, limited quantities, "under 1000 points" or ADR or hazmat in the order's own lines is dangerous goods; "no ADR" and a US freight class are not.
  - `container`: [type, number, booking], "" where unknown. Write the type as 20GP, 40GP, 40HC, 45HC, 20RF, 40RH, 20OT, 40FR or 20TK; 40HQ and 45G1 are 40HC. A container's weight excludes its tare.
  - `unused`: each temperature, UN number and container number in the message that does not apply to the load (terms, pre-cooling, an old order, a look-alike number), copied as written. One that you neither use nor list holds the order.
