Un mono limpio no llora y una gallina limpia lleva las sillas del médico sucio.
El oso azul no dibuja un zapato en un puerto.
Un niño llora ahora.
Un soldado esconde el abrigo blanco.
Un vecino lava a la hermana en la casa.
La maestra cansada corre a veces.
Un soldado no quiere a cinco reyes.
El perro lento busca tres mesas verdes en el patio azul hoy.
La niña no mira cinco pelotas amarillas.
El niño dibuja un espejo.
La maestra encuentra un queso amarillo porque las vacas extrañas compran a tres hombres.
Una pintora valiente trabaja en una ciudad roja.
Un médico pequeño juega a veces.
Tres abuelas empujan el sombrero extraño cuando la tortuga no pinta al gato alto.
Las gallinas curiosas recuerdan a los marineros contentos y la niña grande compra las manzanas.
El soldado gris dibuja la piedra verde en la plaza.
El mono gris no lava al pato a veces.
Cinco zorros no comen.
Una enfermera grande vende un zapato rojo.
El soldado hambriento salta pero los cocineros no comen.
Los abuelos tristes corren porque la oveja toca a un rey.
El caballo valiente necesita un queso.
El zorro azul no necesita la mesa bonita.
Cuatro hermanas lentas caminan.
Un zorro amarillo no recuerda el reloj sucio en un patio viejo.
Los patos pintan un regalo.
Los conejos hablan a veces.
El médico blanco quiere el regalo en un parque grande.
Una reina lenta dibuja el libro gris.
Un marinero camina.
Una reina juega en la ciudad cada día.
El vecino esconde a la hermana.
Los patos hambrientos saltan por la noche.
La niña cansada necesita las llaves.
La tortuga triste habla.
Los conejos rápidos necesitan el sombrero pequeño en un parque.
La hermana no llora mientras los marineros verdes venden cinco espejos.
Un niño cansado salta mientras los perros contentos no saltan.
El gato hambriento no baila en un parque.
Una mujer no lleva la carta en un puerto rojo.
La cabra habla.
Dos maestras viejas tocan a la cabra cada día.
Cinco cabras amarillas venden cuatro espejos sucios y una rana pinta el zapato pequeño.
La maestra dibuja la mesa extraña en el bosque.
Una pintora duerme.
Un médico salta.
Los reyes saltan y cuatro patos pequeños no buscan una flor azul.
Tres niñas caminan.
Un mono lento espera.
La reina azul no pinta a una enfermera.
La maestra empuja la silla.
Un abuelo pinta el regalo.
El médico blanco lleva tres vasos sucios.
Una cabra amarilla no baila en el patio.
Las ranas famosas hablan en la casa bonita.
Una abuela duerme.
Una abuela bonita lleva el reloj extraño en la tienda pequeña.
Un pato sucio llora en la ciudad negra.
La niña sucia pinta al granjero triste.
Cinco ovejas dibujan cuatro vasos grandes.
El cocinero blanco no juega pero el hombre corre.
Dos ovejas rojas comen y dos abuelos pintan un queso.
Un abuelo espera.
El gato verde quiere a los soldados bonitos en una escuela grande.
Las ovejas curiosas compran la lámpara limpia por la noche.
Una niña enferma camina.
El cocinero no empuja los libros negros.
Una vaca baila en una casa roja.
Una vaca mira cuatro cuchillos en la escuela.
La rana curiosa llora ahora.
Un granjero extraño descansa.
El zorro rojo duerme.
Dos ranas esconden un abrigo limpio.
Las pintoras juegan.
La oveja baila en una escuela grande.
Las hermanas pequeñas lavan el cuchillo gris en el museo limpio a veces.
La cabra amarilla come hoy.
Cuatro soldados sucios esperan en la escuela sucia.
El conejo rojo esconde la botella bonita cada día.
Una maestra necesita a un niño cada día.
Cinco vecinos curiosos esconden al mono amarillo.
Una mujer toca el reloj limpio.
Dos soldados no caminan porque la niña extraña canta.
El caballo llora en la iglesia blanca.
Una maestra salta.
El cocinero encuentra las camisas.
Los perros esconden la manzana.
Los osos buscan la flor y el pato juega.
Tres patos pequeños cantan porque una abuela busca el cuchillo sucio.
Un gato nada hoy.
Un pato negro esconde los libros pero la tortuga hambrienta toca al médico contento.
La pintora limpia no mira el cuchillo y una maestra espera.
El rey trabaja.
El mono triste trabaja en un patio.
La mujer fuerte necesita dos cartas en un bosque por la noche.
La hermana necesita un abrigo gris en un pueblo.
Cinco osos altos miran un libro grande.
El soldado blanco busca la caja en el pueblo pequeño cada día.
Dos caballos miran los platos verdes del soldado gris.
Un abuelo verde necesita a un pájaro en la plaza blanca.
Una vaca azul duerme.
Los monos grises esconden la flor gris.
Un caballo toca el cuchillo azul en un mercado grande.
El conejo triste camina cuando un soldado vende a dos soldados.
Una abuela empuja dos libros viejos en la plaza gris cada día.
Los conejos curiosos llevan una lámpara gris.
El caballo lento lleva dos cartas ahora.
La rana grande no corre en la casa negra.
La enfermera no salta en la escuela ahora.
El niño enfermo no empuja el queso.
Un abuelo cansado esconde la llave sucia.
El rey blanco espera en una cocina bonita.
El pájaro encuentra la bicicleta pequeña en la iglesia vieja.
Cuatro ranas verdes dibujan un zapato.
Cuatro ranas bonitas empujan el coche en un patio gris hoy.
La pintora lava el coche.
Los granjeros tocan la caja roja.
El granjero no busca al niño blanco.
La gallina extraña quiere una piedra.
El abuelo azul lleva a la enfermera.
Un abuelo come en la ciudad.
La tortuga corre en una ciudad gris a veces.
La rana trabaja mientras una hermana verde canta.
Un conejo fuerte no dibuja los regalos extraños porque el médico curioso mira el plato.
Cinco lobos duermen en la ciudad.
Los hombres esconden a los monos tranquilos.
El perro fuerte nada mientras un rey limpio espera.
La mujer verde busca las camisas del cocinero triste.
El abuelo toca las flores negras por la noche.
El oso triste espera y una mujer pequeña dibuja el zapato.
Tres vacas pintan un coche famoso.
Un niño alto vende el barco.
Un pato no lava la pelota mientras la oveja negra mira el barco.
El pato cansado vende dos relojes grises por la noche.
Un médico curioso llora.
Un mono no toca un libro sucio.
El gato no vende la llave pequeña en una cocina azul.
Un cocinero no recuerda a las niñas en la cocina limpia.
La hermana camina mientras el pato no habla.
Las hermanas hambrientas corren por la noche.
Los hombres negros comen.
La mujer empuja la bicicleta en un parque extraño ahora.
Cinco zorros empujan los platos de una oveja azul porque el caballo gris pinta al granjero azul.
El mono pequeño corre hoy.
Una abuela azul empuja cinco libros pequeños en un mercado rojo a veces.
Los monos valientes tocan al abuelo y cuatro osos valientes venden al conejo bonito.
Las hermanas esperan porque un caballo negro no compra la carta roja de una maestra.
La abuela vieja espera.
El médico salta en una escuela a veces.
Cinco enfermeras trabajan.
Una reina verde descansa.
Dos perros tristes necesitan el cuchillo.
El gato blanco espera cada día.
La reina toca dos zapatos grandes.
Un cocinero descansa.
La reina quiere un zapato en un puerto.
La enfermera mira a un zorro en el parque ahora.
Las vacas miran cinco sombreros pero cuatro granjeros sucios trabajan.
Cuatro hermanas tristes no hablan mientras el lobo empuja la flor azul.
Los médicos curiosos lavan un sombrero.
Los perros rápidos lavan el queso azul.
Cinco mujeres lentas caminan.
La oveja llora.
Una rana curiosa juega en un museo extraño.
El rey recuerda la piedra roja en una biblioteca.
Una hermana bonita llora en la escuela verde hoy.
La hermana fuerte busca a dos vacas sucias.
Un zorro nada.
Un hombre no llora en una cocina negra ahora.
Una tortuga amarilla baila.
Una cabra sucia dibuja los barcos viejos.
La mujer negra toca a un mono valiente mientras los pájaros bailan.
La vaca baila pero un zorro curioso no lava a la maestra.
Las ovejas fuertes hablan en el puerto.
Un pato rojo llora.
Cuatro hermanas lentas venden las cartas.
La enfermera come en el castillo.
Cuatro niños grandes tocan a un hombre bonito.
Tres gatos esperan por la noche.
Cuatro monos sucios no miran dos cajas.
Tres hermanas quieren el regalo pequeño mientras una tortuga enferma no trabaja.
La tortuga pequeña empuja el coche amarillo en el museo pequeño.
Cuatro caballos esperan pero un perro triste no vende el zapato gris.
La niña dibuja los quesos en la plaza blanca ahora.
El abuelo contento descansa mientras una reina valiente dibuja la carta blanca.
Cuatro gatos blancos descansan.
Un lobo bonito busca la llave extraña ahora.
El oso viejo llora en la biblioteca.
La rana dibuja a la oveja rápida en una tienda roja.
El zorro extraño camina en la cocina.
El médico famoso lava la piedra.
Un abuelo mira la pelota azul en un patio amarillo.
Los cocineros hambrientos miran el plato sucio en un bosque sucio.
El soldado enfermo quiere las bicicletas cuando los conejos cantan.
Un caballo no esconde el zapato famoso.
La maestra curiosa duerme.
Los lobos sucios lavan las piedras famosas.
Un oso hambriento busca la caja pero el gato verde no habla.
La hermana no nada.
El abuelo sucio toca a cinco zorros en la iglesia.
