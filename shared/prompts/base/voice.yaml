id: base/voice
parent: base/desk
sets:
  max_questions: 3
  forbidden_phrases:
    - is booked
    - we confirm
    - confirmed
    - guarantee
    - we accept
    - gebucht
    - wir bestätigen
    - nous confirmons
    - confirmamos
    - confermiamo
    - wij bevestigen
    - potwierdzamy
    - onaylıyoruz
    - potvrzujeme
ask:
  opening:
    en: "Thank you for your message. Before we can go on, we need to know:"
    de: "Vielen Dank für Ihre Nachricht. Für die weitere Bearbeitung müssen wir noch wissen:"
    fr: "Merci pour votre message. Avant de poursuivre, nous avons besoin de savoir :"
    es: "Gracias por su mensaje. Antes de continuar, necesitamos saber:"
    it: "Grazie per il messaggio. Prima di procedere abbiamo bisogno di sapere:"
    nl: "Dank voor uw bericht. Voordat we verder kunnen, horen we graag:"
    pl: "Dziękujemy za wiadomość. Zanim przejdziemy dalej, prosimy o informację:"
    pt: "Agradecemos a sua mensagem. Antes de avançarmos, precisamos de saber:"
    tr: "Mesajınız için teşekkür ederiz. Devam edebilmemiz için şu bilgilere ihtiyacımız var:"
    cs: "Děkujeme za zprávu. Než budeme pokračovat, potřebujeme vědět:"
  closing:
    en: Kind regards
    de: Mit freundlichen Grüßen
    fr: Cordialement
    es: Un saludo
    it: Cordiali saluti
    nl: Met vriendelijke groet
    pl: Z poważaniem
    pt: Com os melhores cumprimentos
    tr: Saygılarımızla
    cs: S pozdravem
  customer:
    en: Which company is placing the order?
    de: Welche Firma erteilt den Auftrag?
    fr: Quelle société passe la commande ?
    es: ¿Qué empresa hace el pedido?
    it: Quale azienda effettua l'ordine?
    nl: Welk bedrijf geeft de opdracht?
    pl: Która firma składa zlecenie?
    pt: Que empresa faz o pedido?
    tr: Siparişi hangi firma veriyor?
    cs: Která firma přepravu objednává?
  pickup_place:
    en: What is the exact pickup address?
    de: Wie lautet die genaue Ladeadresse?
    fr: Quelle est l'adresse exacte de chargement ?
    es: ¿Cuál es la dirección exacta de recogida?
    it: Qual è l'indirizzo esatto di ritiro?
    nl: Wat is het exacte laadadres?
    pl: Jaki jest dokładny adres załadunku?
    pt: Qual é a morada exata de carga?
    tr: Tam yükleme adresi nedir?
    cs: Jaká je přesná adresa nakládky?
  delivery_place:
    en: What is the exact delivery address?
    de: Wie lautet die genaue Entladeadresse?
    fr: Quelle est l'adresse exacte de livraison ?
    es: ¿Cuál es la dirección exacta de entrega?
    it: Qual è l'indirizzo esatto di consegna?
    nl: Wat is het exacte losadres?
    pl: Jaki jest dokładny adres rozładunku?
    pt: Qual é a morada exata de entrega?
    tr: Tam teslimat adresi nedir?
    cs: Jaká je přesná adresa vykládky?
  pickup_date:
    en: On which date should we pick up?
    de: An welchem Datum sollen wir laden?
    fr: À quelle date devons-nous charger ?
    es: ¿En qué fecha debemos recoger?
    it: In quale data dobbiamo ritirare?
    nl: Op welke datum moeten we laden?
    pl: W jakim dniu ma się odbyć załadunek?
    pt: Em que data devemos carregar?
    tr: Yükleme hangi tarihte yapılacak?
    cs: Které datum máme nakládat?
  delivery_date:
    en: On which date should we deliver?
    de: An welchem Datum sollen wir zustellen?
    fr: À quelle date devons-nous livrer ?
    es: ¿En qué fecha debemos entregar?
    it: In quale data dobbiamo consegnare?
    nl: Op welke datum moeten we lossen?
    pl: W jakim dniu ma się odbyć rozładunek?
    pt: Em que data devemos entregar?
    tr: Teslimat hangi tarihte yapılacak?
    cs: Které datum máme vykládat?
  size:
    en: How many pallets or packages are there, and what do they weigh in total?
    de: Wie viele Paletten oder Packstücke sind es, und wie hoch ist das Gesamtgewicht?
    fr: Combien de palettes ou de colis y a-t-il, et quel est le poids total ?
    es: ¿Cuántos palés o bultos son y cuál es el peso total?
    it: Quanti bancali o colli sono e qual è il peso totale?
    nl: Om hoeveel pallets of colli gaat het, en wat is het totale gewicht?
    pl: Ile jest palet lub opakowań i jaka jest łączna waga?
    pt: Quantas paletes ou volumes são e qual é o peso total?
    tr: Kaç palet veya kap var ve toplam ağırlık nedir?
    cs: Kolik je palet nebo kusů a jaká je celková hmotnost?
  price:
    en: Which freight price do you mean?
    de: Von welchem Frachtpreis gehen Sie aus?
    fr: Quel prix de transport retenez-vous ?
    es: ¿A qué precio de transporte se refiere?
    it: A quale prezzo di trasporto si riferisce?
    nl: Van welke vrachtprijs gaat u uit?
    pl: Którą stawkę za fracht mają Państwo na myśli?
    pt: A que preço de frete se refere?
    tr: Hangi navlun fiyatını kastediyorsunuz?
    cs: Kterou cenu přepravy máte na mysli?
  go_ahead:
    en: Is this a firm order, and for which option exactly?
    de: Ist dies ein fester Auftrag, und für welche Variante genau?
    fr: S'agit-il d'une commande ferme, et pour quelle option exactement ?
    es: ¿Es un pedido en firme y para qué opción exactamente?
    it: È un ordine fermo, e per quale opzione esattamente?
    nl: Is dit een vaste opdracht, en voor welke optie precies?
    pl: Czy to wiążące zlecenie i którego wariantu dotyczy?
    pt: É um pedido firme, e para que opção exatamente?
    tr: Bu kesin bir sipariş mi ve tam olarak hangi seçenek için?
    cs: Jde o závaznou objednávku, a na kterou variantu přesně?
  attachment:
    en: We could not read an attachment. Could you send it again as a PDF or as text?
    de: Einen Anhang konnten wir nicht lesen. Können Sie ihn erneut als PDF oder Text senden?
    fr: Nous n'avons pas pu lire une pièce jointe. Pouvez-vous la renvoyer en PDF ou en texte ?
    es: No hemos podido leer un adjunto. ¿Puede reenviarlo en PDF o como texto?
    it: Non siamo riusciti a leggere un allegato. Può inviarlo di nuovo in PDF o come testo?
    nl: Een bijlage konden we niet lezen. Kunt u die opnieuw sturen als pdf of als tekst?
    pl: Nie udało się odczytać załącznika. Czy mogą Państwo przesłać go ponownie jako PDF lub tekst?
    pt: Não conseguimos ler um anexo. Pode reenviá-lo em PDF ou como texto?
    tr: Bir eki okuyamadık. PDF veya metin olarak yeniden gönderebilir misiniz?
    cs: Přílohu se nám nepodařilo přečíst. Můžete ji poslat znovu jako PDF nebo text?
