id: knowledge/example-own-premises
parent: base/stops
triggers_when:
  mentions: [our place, our warehouse, our yard, our works, from us, bei uns, chez nous, bij ons, u nas, da noi, nuestro almacén]
text: |
  Example. "Fetch 2 crates from our yard on 8 March", signed "Acme Ltd, 5 Mill Rd, Leeds", has the stop ["pickup","Fetch | Acme Ltd","Acme Ltd","5 Mill Rd","","Leeds","GB","03-08"]. If the signature gave no address, or two that could be meant, the address would be left out.
