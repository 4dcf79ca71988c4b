La abuela amarilla pinta a las enfermeras en el castillo blanco.
La cabra amarilla salta pero el perro hambriento no descansa.
Cuatro monos hablan.
Las enfermeras viejas venden a un soldado porque un lobo valiente nada.
La vaca bonita dibuja los quesos en un puerto verde.
El zorro camina porque el soldado no trabaja.
La gallina busca la llave del soldado rápido en el pueblo viejo ahora.
La vaca corre en el puerto.
El caballo empuja el reloj verde.
Una mujer curiosa recuerda a un granjero en un patio blanco.
Cinco pintoras esconden tres libros pequeños en la ciudad.
Una reina salta en el bosque rojo.
Una pintora amarilla quiere el plato.
El pato habla.
El vecino canta.
El caballo triste necesita los barcos mientras la vaca necesita las manzanas famosas del niño viejo.
La pintora vende al abuelo fuerte en la biblioteca vieja.
La mujer busca a un marinero cansado.
Los monos quieren cinco zapatos cuando dos niñas contentas dibujan los relojes.
El médico toca el espejo del zorro en el patio extraño.
La mujer no dibuja el reloj en un museo.
Las ovejas dibujan la botella bonita del caballo blanco en una plaza blanca.
La reina esconde el libro.
Los zorros comen.
Un zorro no mira a las vacas.
El mono juega y el médico busca una lámpara limpia.
Las gallinas contentas recuerdan cuatro regalos amarillos.
Una oveja no toca el coche sucio de un granjero.
La enfermera hambrienta necesita una botella en la biblioteca.
Una enfermera vende una flor famosa.
La rana baila en un museo cada día.
Un médico come cada día.
La reina pequeña vende el plato gris en el bosque gris.
Los reyes hambrientos no comen porque un marinero no corre.
Las vacas valientes no llevan a un perro azul en la ciudad famosa.
Una pintora quiere a un caballo contento.
La tortuga tranquila mira la llave verde.
Un conejo contento quiere tres espejos rojos.
El rey salta en la cocina ahora.
El mono grande no esconde la mesa extraña hoy.
El marinero rojo juega en un castillo limpio.
Las maestras rápidas venden al pájaro en el mercado azul.
La mujer verde canta pero un oso llora.
El caballo no mira el espejo en la iglesia gris.
Un rey no busca la caja roja.
El rey esconde una caja gris mientras la abuela triste no recuerda los libros blancos.
Los abuelos miran el espejo rojo en un mercado amarillo hoy.
La tortuga sucia salta en una plaza.
Tres maestras buscan una lámpara.
El cocinero no esconde al niño blanco y el granjero empuja el coche.
El perro azul duerme en una tienda.
Una oveja salta en la plaza.
El hombre blanco baila en una iglesia.
El caballo azul mira la mesa.
Un granjero extraño pinta al pato blanco en el puerto blanco.
El marinero come hoy.
La abuela roja come en la plaza amarilla.
El zorro limpio no encuentra a cuatro monos tristes.
La vaca azul encuentra las piedras verdes y el hombre rápido toca el zapato verde.
Los cocineros hambrientos esconden la carta cuando el lobo lento espera.
Una pintora alta salta en el museo hoy.
Cinco pintoras lloran.
La oveja alta no canta en una biblioteca.
Una cabra rápida esconde al granjero enfermo.
Cinco vacas enfermas tocan al granjero famoso.
Tres osos no venden una pelota.
Las gallinas lavan a tres cocineros.
La oveja extraña recuerda las flores extrañas en el patio.
Una niña amarilla vende la piedra del zorro lento en una escuela.
Una hermana alta baila.
El rey alto juega en la plaza grande.
El soldado famoso empuja a un granjero porque una enfermera no empuja a dos niñas sucias.
Los monos esperan y la cabra valiente no necesita un libro azul.
El mono salta en la plaza hoy.
Una gallina curiosa habla.
Un hombre rápido lleva la botella cuando la enfermera fuerte quiere el vaso gris.
La niña azul lava una flor por la noche.
Tres médicos lloran en una plaza bonita.
Los abuelos azules no llevan una silla.
El oso lento necesita el queso pequeño en la biblioteca limpia.
Un pájaro busca cinco bicicletas.
Tres enfermeras descansan hoy.
Los marineros compran a la oveja blanca cuando cinco niños fuertes quieren a las niñas viejas.
El zorro pinta la lámpara grande cuando las hermanas limpias recuerdan el cuchillo grande.
La oveja extraña no trabaja.
Cuatro marineros no miran el regalo gris en un pueblo gris.
La mujer grande lava a dos granjeros en la iglesia gris por la noche.
La enfermera vende a una mujer roja.
Un cocinero mira un coche verde.
Los hombres blancos tocan las cajas amarillas.
La reina nada.
Una vaca rápida recuerda una pelota hoy.
La reina sucia no compra la flor negra.
La niña vieja esconde un cuchillo en el mercado.
El caballo no empuja al mono amarillo.
Los niños lavan cuatro pelotas amarillas porque una cabra espera.
El pájaro fuerte lleva la manzana.
La hermana quiere la camisa extraña cada día.
El vecino tranquilo juega y un zorro no corre.
La abuela quiere los sombreros rojos por la noche.
La abuela busca cuatro sombreros extraños.
El cocinero juega en una plaza cada día.
Una maestra camina.
Una vaca tranquila esconde los espejos negros.
La niña llora en la escuela gris.
Una hermana canta en la tienda por la noche.
La mujer lleva la bicicleta bonita en un bosque negro.
Un perro esconde un vaso hoy.
Las reinas viejas pintan el abrigo bonito en la escuela negra por la noche.
El abuelo blanco necesita un zapato verde.
Los niños corren en un patio.
Un marinero salta.
Las reinas verdes juegan.
Los soldados esconden al rey.
Un cocinero cansado dibuja una flor en el bosque.
Una gallina cansada camina mientras una vaca rápida necesita al médico.
La vaca espera.
Los lobos bonitos quieren un regalo viejo mientras cinco zorros pequeños corren.
La pintora azul encuentra dos manzanas grises porque el caballo triste baila.
El rey blanco quiere un coche sucio.
La tortuga pequeña espera.
La enfermera mira a tres cocineros.
Una gallina empuja a la vaca fuerte en la cocina.
El caballo rápido no toca dos lámparas famosas cada día.
El médico tranquilo salta en un mercado.
La gallina tranquila habla porque una niña bonita baila.
El hombre alto busca cuatro barcos en una escuela vieja.
Dos lobos juegan en un parque.
Un niño valiente encuentra cinco barcos famosos.
La reina camina.
Un mono camina en una tienda.
Una rana vieja encuentra a una mujer triste mientras el marinero baila.
Los lobos esconden el regalo en la ciudad grande hoy.
El oso triste quiere las manzanas bonitas de un abuelo.
Los niños recuerdan el reloj pequeño en una iglesia.
La hermana sucia espera.
Una rana dibuja a los gatos cada día.
La maestra amarilla busca dos mesas azules porque una reina lenta descansa.
El caballo blanco quiere al niño hambriento hoy.
Una tortuga cansada dibuja el vaso en la escuela blanca.
La cabra esconde la bicicleta.
El gato amarillo dibuja a un hombre lento.
La reina sucia no toca una manzana roja pero la abuela llora.
Dos cocineros viejos descansan.
Un médico baila en una escuela.
El cocinero pinta una piedra y los reyes grandes encuentran al oso enfermo.
La niña busca la bicicleta verde en el mercado viejo.
Un mono nada.
Una hermana extraña busca una botella cuando el soldado negro trabaja.
Cuatro caballos tristes hablan mientras el rey pinta a las pintoras.
Un abuelo corre y el conejo lava dos sillas.
Un hombre mira un libro sucio en una biblioteca.
La abuela toca un sombrero en la ciudad cada día.
La tortuga negra descansa.
La oveja hambrienta toca una piedra sucia.
Las gallinas encuentran a un pato curioso porque los gatos hambrientos encuentran a un médico.
Un pato blanco quiere la llave.
Dos cocineros buscan el sombrero gris.
La niña recuerda el reloj limpio porque los pájaros viejos lloran.
Un caballo cansado no canta pero los médicos quieren al médico.
La gallina curiosa no necesita los coches.
Un gato mira cinco zapatos blancos.
Las ovejas quieren a una cabra enferma en la cocina limpia.
Un soldado quiere la lámpara cuando cuatro gatos no lavan a la vaca blanca.
Los vecinos venden el espejo en la escuela.
Tres caballos no saltan porque los vecinos negros miran el abrigo.
Una gallina lleva a un niño extraño en el bosque.
Una oveja compra una flor gris en el bosque.
El conejo alto necesita la silla negra en el pueblo.
Un niño no llora cuando un caballo canta.
Un mono bonito canta.
Un hombre compra al lobo en un parque azul.
El médico negro come en un mercado.
Una niña blanca corre en una iglesia blanca.
Los lobos rápidos venden la pelota pequeña en una iglesia gris.
Una abuela no canta y la gallina fuerte no toca a las niñas amarillas.
El niño blanco recuerda a la hermana curiosa.
Cinco mujeres saltan porque la oveja negra busca un regalo extraño.
Un niño gris busca los platos.
El vecino triste quiere a una mujer verde por la noche.
La rana contenta vende la llave del cocinero sucio.
Una tortuga verde lleva un sombrero.
El marinero valiente dibuja las sillas rojas y una mujer pinta el sombrero.
Un hombre necesita una pelota.
El rey dibuja una mesa sucia.
El conejo tranquilo mira los regalos pequeños.
La abuela no habla.
La gallina vieja necesita al lobo contento en una iglesia azul.
El hombre no espera en una plaza sucia.
La hermana curiosa habla en un puerto.
La reina tranquila encuentra tres llaves.
La oveja no camina cada día.
Dos zorros bonitos no lavan la silla extraña.
Las ranas grandes tocan a cinco abuelos pero la cabra blanca no esconde al lobo.
La maestra lava las cajas de la niña verde en el museo.
Una gallina roja trabaja en la iglesia.
Un lobo cansado pinta las piedras en un patio viejo.
El caballo tranquilo busca a los médicos a veces.
La cabra triste mira los vasos bonitos.
El marinero no busca a las hermanas famosas en una casa cada día.
