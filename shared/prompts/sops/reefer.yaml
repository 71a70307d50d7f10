id: sops/reefer
parent: sops/road
triggers_when:
  mentions: [reefer, fridge, frozen, chilled, kühl, tiefkühl, frigo, surgel, congel, koel, chłodn, mroż, "°C", "ºC", "°F"]
applies_to: reefer
must_collect: [temperature]
text: |
  Keep a temperature's sign, whatever dash is used. Cooling machinery as cargo needs no temperature.
ask:
  temperature:
    en: At what temperature should the goods travel?
    de: Bei welcher Temperatur soll die Ware transportiert werden?
    fr: À quelle température la marchandise doit-elle voyager ?
    es: ¿A qué temperatura debe viajar la mercancía?
    it: A quale temperatura deve viaggiare la merce?
    nl: Op welke temperatuur moeten de goederen worden vervoerd?
    pl: W jakiej temperaturze ma być przewożony towar?
    pt: A que temperatura deve viajar a mercadoria?
    tr: Yük hangi sıcaklıkta taşınmalı?
    cs: Při jaké teplotě se má zboží přepravovat?
