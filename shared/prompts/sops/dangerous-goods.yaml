id: sops/dangerous-goods
parent: sops/road
triggers_when:
  mentions: [ADR, LQ, IMDG, hazmat, hazardous, dangerous, gefahrgut, dangereu, peligros, pericolos, niebezpiecz]
applies_to: dangerous_goods
must_collect: [un_number]
text: |
  One dangerous line or remark among harmless ones makes the load dangerous goods; a clause in the terms does not.
ask:
  un_number:
    en: What are the UN number, class and packing group of the dangerous goods?
    de: Wie lauten UN-Nummer, Klasse und Verpackungsgruppe des Gefahrguts?
    fr: Quels sont le numéro ONU, la classe et le groupe d'emballage des marchandises dangereuses ?
    es: ¿Cuáles son el número ONU, la clase y el grupo de embalaje de la mercancía peligrosa?
    it: Quali sono numero ONU, classe e gruppo di imballaggio della merce pericolosa?
    nl: Wat zijn het UN-nummer, de klasse en de verpakkingsgroep van de gevaarlijke stoffen?
    pl: Jaki jest numer UN, klasa i grupa pakowania towaru niebezpiecznego?
    pt: Quais são o número ONU, a classe e o grupo de embalagem da mercadoria perigosa?
    tr: Tehlikeli maddenin UN numarası, sınıfı ve ambalaj grubu nedir?
    cs: Jaké je UN číslo, třída a obalová skupina nebezpečného zboží?
