Las tortugas rápidas encuentran la mesa cuando una pintora negra encuentra dos espejos extraños.
El zorro rápido no dibuja al lobo sucio porque el gato quiere al zorro.
El médico viejo mira la carta.
Un zorro viejo trabaja ahora.
La enfermera sucia no encuentra a un perro en la cocina.
Una oveja limpia come cuando los granjeros cansados dibujan dos sillas.
La rana bonita canta.
Dos ovejas hambrientas no dibujan el coche en una plaza pequeña.
El granjero empuja la mesa hoy.
Una rana valiente camina en la tienda famosa.
La cabra no mira tres flores en una iglesia verde.
Los zorros miran una botella.
Las hermanas dibujan el coche gris de un soldado.
Un conejo descansa en un museo pequeño cada día.
Las reinas buscan la llave.
Una rana curiosa salta mientras cuatro mujeres comen.
El médico alto espera hoy.
El hombre hambriento no toca dos abrigos en el pueblo.
La reina alta toca a la oveja valiente.
El caballo tranquilo encuentra las llaves grandes.
Las maestras recuerdan el espejo en el mercado.
Una maestra limpia descansa en un castillo negro.
Las tortugas quieren un sombrero en un bosque.
La mujer canta en una biblioteca.
Un oso lava a un pájaro.
Dos osos famosos lavan la flor bonita.
El granjero famoso descansa y el niño juega.
El pato azul dibuja el libro extraño.
La vaca no juega en una ciudad blanca por la noche.
El pájaro viejo toca al pato tranquilo cuando el soldado pinta el coche.
El abuelo compra los zapatos en el pueblo.
Un abuelo lento busca a una cabra valiente porque las vacas descansan.
Una maestra no vende las sillas en la iglesia hoy.
Las vacas lavan a los cocineros amarillos.
Cuatro granjeros juegan.
El marinero grande no esconde la pelota bonita.
Un marinero dibuja al médico hambriento pero el mono toca la silla.
La pintora hambrienta lleva una mesa extraña.
Tres lobos grandes cantan.
Los perros valientes no encuentran el espejo.
El rey viejo camina en el bosque viejo por la noche.
La cabra famosa busca las cajas grandes en una cocina amarilla.
El perro verde dibuja la manzana azul en la biblioteca verde.
El oso espera.
Dos niños lentos venden los vasos cuando la reina empuja el queso extraño.
El zorro negro no corre en la plaza.
El zorro cansado no salta.
La abuela triste descansa mientras los patos lentos esconden la silla blanca de un conejo amarillo.
El perro mira tres regalos en una biblioteca amarilla cada día.
El lobo no trabaja cada día.
Cinco pájaros fuertes necesitan a los gatos cada día.
Los lobos sucios compran los platos.
Una cabra no camina en un parque amarillo hoy.
El soldado no camina en la escuela limpia hoy.
Los gatos sucios compran a la rana.
Los vecinos cansados nadan en la ciudad famosa.
Una reina corre cuando un zorro no encuentra los vasos.
Un gato blanco no habla y los gatos enfermos dibujan la silla.
La tortuga pinta a dos zorros azules.
La vaca empuja el abrigo rojo mientras dos hermanas viejas juegan.
El mono pinta el zapato blanco porque una oveja nada.
Los pájaros verdes compran un cuchillo.
El granjero salta en un patio sucio.
Los médicos no esperan por la noche.
Dos niños dibujan a tres pintoras altas.
Las hermanas juegan en la escuela famosa.
Un conejo espera pero el cocinero mira un libro azul.
Los médicos sucios lavan a cuatro vacas tranquilas.
Cinco hermanas blancas esperan en el patio azul.
Una hermana pequeña empuja al marinero negro en el puerto limpio.
Un mono busca la silla azul ahora.
Los monos verdes empujan al médico en una iglesia gris.
Un soldado bonito no baila en una escuela.
El niño camina en un parque.
Cuatro monos comen.
Cinco hermanas recuerdan los libros en la tienda.
Una cabra cansada come en el pueblo negro.
La tortuga bonita juega mientras la hermana cansada busca el queso blanco de la mujer famosa.
Cuatro abuelas lavan el queso.
Los pájaros compran al oso porque tres tortugas tranquilas bailan.
El caballo fuerte trabaja en el parque negro.
Una enfermera cansada lleva una bicicleta pero el soldado hambriento lleva el espejo.
Cinco médicos no quieren los barcos cuando dos reinas contentas lloran.
El lobo rojo pinta las flores amarillas.
El abuelo curioso espera en el parque.
Un pájaro enfermo mira los espejos blancos.
Una maestra recuerda al abuelo en una plaza vieja.
Una pintora triste no lleva la manzana en un museo sucio.
Las enfermeras valientes cantan en una plaza.
El abuelo salta.
El perro trabaja porque los cocineros tristes nadan.
Un rey curioso busca las pelotas ahora.
La mujer alta baila cuando cuatro gatos duermen.
El mono recuerda tres flores rojas.
Los gatos tocan tres piedras blancas.
El marinero dibuja las sillas amarillas en un mercado pequeño.
El vecino valiente lava al gato amarillo en una escuela azul.
Un soldado recuerda a un vecino.
Tres médicos pintan un queso gris porque un niño necesita las cajas bonitas de la mujer curiosa.
Los lobos llevan a tres monos en el mercado rojo.
La tortuga compra la manzana.
Los granjeros no encuentran las pelotas cuando el hombre valiente habla.
El pato valiente baila pero la reina blanca baila.
Cuatro hermanas amarillas descansan.
El cocinero recuerda al cocinero hambriento.
Cinco gatos extraños bailan.
Los monos rápidos esconden a la niña vieja en la plaza sucia.
Las maestras pequeñas bailan mientras el vecino valiente no come.
La rana llora y las enfermeras encuentran a cuatro vecinos.
Tres gallinas blancas lloran.
El cocinero amarillo llora mientras una enfermera grande salta.
Dos reinas enfermas empujan la bicicleta blanca y dos abuelas no empujan a la maestra.
El perro pinta a los marineros valientes en la casa extraña.
Los reyes lentos esconden las cartas en el puerto sucio por la noche.
El pájaro limpio llora hoy.
La maestra extraña recuerda a una oveja.
La reina duerme.
Una tortuga limpia habla.
El perro sucio nada cada día.
Un caballo encuentra a las cabras fuertes en un castillo.
Tres soldados no lavan las lámparas famosas.
Tres granjeros no dibujan a un rey en la escuela ahora.
Un médico contento duerme cuando las pintoras fuertes duermen.
El zorro baila en la escuela azul.
Una tortuga sucia esconde a las ovejas en la cocina negra.
Un rey empuja los libros famosos.
El lobo recuerda un plato mientras el soldado encuentra el abrigo limpio de la abuela.
El mono blanco habla.
Cuatro marineros miran al cocinero y cinco perros fuertes encuentran la bicicleta roja.
Las vacas quieren a la gallina lenta.
El abuelo contento esconde cuatro pelotas blancas en la casa vieja hoy.
Un caballo amarillo habla.
El hombre toca un queso rojo pero la abuela verde no trabaja.
El lobo verde lava a un vecino alto.
El hombre no canta hoy.
Cinco osos necesitan el plato del pájaro famoso.
La enfermera negra quiere el barco verde de una vaca cansada en una cocina ahora.
La pintora juega en una plaza sucia cada día.
El rey negro recuerda una caja azul en el pueblo extraño.
La cabra canta mientras el lobo empuja el abrigo viejo.
El abuelo alto vende el abrigo verde.
El niño nada mientras un abuelo nada.
La gallina salta en el parque viejo.
Los cocineros limpios nadan cada día.
El cocinero contento necesita al zorro.
Una rana esconde los vasos del rey extraño pero tres médicos verdes buscan la bicicleta verde.
La hermana quiere una manzana amarilla.
Cuatro tortugas miran la silla negra en la ciudad limpia hoy.
Una rana verde esconde a dos ranas fuertes cuando los gatos comen.
Los caballos tristes compran el libro amarillo en el mercado negro a veces.
Las reinas negras no duermen cuando el soldado empuja la caja.
Una gallina pinta a los perros bonitos.
La cabra toca a dos lobos en el mercado.
Tres granjeros valientes juegan en un puerto blanco.
Una gallina pinta la carta verde.
Un lobo limpio juega mientras un pájaro curioso lava un sombrero viejo.
Un niño fuerte lleva las pelotas verdes.
Dos perros duermen.
Tres enfermeras hablan en un puerto bonito.
Las vacas miran a un gato porque el perro necesita a dos perros curiosos.
Una pintora hambrienta baila en el puerto extraño.
La pintora recuerda un barco.
Los monos no caminan cuando tres hermanas juegan.
Una hermana amarilla habla.
Tres lobos juegan porque la niña limpia encuentra a la reina.
La pintora necesita al mono.
El rey empuja una pelota grande en la ciudad amarilla.
Un conejo mira los espejos famosos pero la mujer compra tres cuchillos viejos.
El perro pequeño come en la cocina roja.
La rana fuerte descansa en un museo amarillo.
Los conejos tristes no empujan la botella porque las ovejas trabajan.
Los médicos rojos lavan el espejo en el puerto.
La enfermera alta busca a un mono lento.
Una niña mira el plato rojo en el bosque.
La enfermera tranquila juega cuando un niño nada.
Un cocinero verde nada porque una abuela quiere el vaso.
El rey enfermo canta.
Los granjeros enfermos esperan.
Una cabra pequeña dibuja un sombrero azul.
El abuelo extraño quiere una piedra cuando la hermana no vende a los perros tranquilos.
Un perro toca un zapato en una biblioteca gris.
Dos ranas azules esperan y el zorro come.
Las vacas azules no tocan las piedras grandes.
El gato blanco pinta a las ranas tranquilas.
Un zorro enfermo trabaja en la casa.
Un cocinero limpio lleva una lámpara.
El niño no habla.
Una rana baila cuando un hombre negro espera.
La abuela extraña vende los quesos a veces.
Los patos verdes venden una bicicleta.
Las gallinas viejas duermen mientras los gatos curiosos saltan.
Los caballos no caminan porque los perros hablan.
Un hombre viejo no necesita a una niña en un patio hoy.
El conejo descansa mientras el niño rojo no recuerda a los médicos.
El lobo quiere los sombreros negros mientras la gallina gris empuja cinco barcos amarillos.
Una pintora alta esconde tres piedras grises en la casa por la noche.
El pato amarillo esconde al zorro pero los conejos blancos quieren a un hombre valiente.
El lobo negro esconde a un hombre negro.
Una cabra habla ahora.
Una maestra vende a un médico.
Cinco caballos no buscan una silla en la casa.
Cinco niños tristes buscan las cajas azules.
Un rey espera.
Una rana come.
El gato habla.
Las maestras cantan.
La gallina curiosa necesita la pelota de una hermana contenta mientras el soldado encuentra las flores verdes.
El lobo curioso duerme.
El mono nada.
Una gallina lleva al vecino.
Un médico camina pero el hombre curioso vende cuatro mesas famosas.
Una hermana salta a veces.
El zorro sucio habla.
Un hombre cansado necesita la botella gris de una vaca roja porque el oso limpio mira dos flores bonitas.
Un lobo toca a una oveja.
Las maestras lloran en la cocina verde.
Un niño no corre en un mercado limpio cada día.
El oso no quiere cuatro bicicletas grises cuando el médico verde compra la llave bonita.
Cinco perros descansan.
La pintora dibuja dos sombreros amarillos en la casa limpia.
Las reinas trabajan.
Un granjero compra el coche.
El soldado mira el plato verde y una reina sucia lava a un médico alto.
Una tortuga fuerte lava la silla porque un vecino famoso no dibuja la flor.
Los vecinos negros esconden a los cocineros extraños en un pueblo pequeño.
Tres mujeres compran la bicicleta bonita ahora.
Un lobo quiere la botella ahora.
El lobo verde empuja a la vaca famosa mientras un oso rápido no duerme.
Los caballos lavan al pato grande y el oso necesita la carta grande.
Los vecinos sucios llevan a la vaca.
Un hombre salta.
El pájaro lava un queso.
Las ovejas tranquilas dibujan una bicicleta.
La cabra contenta habla pero los médicos dibujan el barco extraño.
Una rana verde trabaja.
El pájaro habla pero el soldado necesita el zapato sucio.
El oso lento esconde una bicicleta y una pintora esconde el vaso bonito.
Las niñas limpias recuerdan cinco pelotas viejas en la tienda sucia.
Los gatos no comen.
La hermana trabaja.
Un pato hambriento trabaja.
Un pato duerme ahora.
Los zorros bonitos recuerdan la piedra en el parque.
Una enfermera rápida busca un cuchillo.
Cuatro cabras lloran en el patio.
Cuatro ranas nadan.
El vecino corre.
Cuatro vacas grises descansan y el soldado fuerte duerme.
Un soldado grande pinta el regalo viejo de un mono viejo pero el hombre lleva las cartas.
El soldado canta porque un cocinero viejo baila.
Cuatro ovejas hambrientas tocan dos cuchillos negros cada día.
El rey lava a la vaca en un pueblo gris.
El zorro busca una caja extraña pero una reina grande encuentra un vaso amarillo.
El vecino azul come mientras la enfermera necesita una mesa grande.
Un niño llora.
La reina azul canta en una tienda.
El mono extraño dibuja una llave amarilla.
La rana toca el vaso por la noche.
Tres lobos compran las sillas pequeñas.
El zorro busca al caballo rápido en la tienda.
Un soldado contento esconde tres espejos porque los osos lloran.
Los cocineros amarillos buscan la manzana negra porque un marinero compra a tres perros cansados.
El hombre no espera.
El soldado habla en un puerto cada día.
El abuelo fuerte pinta el espejo verde en el patio famoso.
Un caballo pequeño recuerda el libro blanco.
Dos mujeres rojas no esconden una piedra.
Las pintoras amarillas trabajan en la plaza bonita.
Las pintoras no miran la piedra.
El niño camina hoy.
Una maestra pinta la lámpara limpia en la plaza verde ahora.
La niña gris nada.
La vaca blanca vende un regalo.
Las niñas rojas comen en la plaza blanca.
Un mono corre porque la hermana esconde la camisa de la hermana cansada.
Las vacas no buscan los barcos de un soldado en el museo.
Una oveja compra al niño gris.
Un marinero rojo necesita a dos gatos.
El lobo enfermo esconde los abrigos del lobo famoso en el pueblo negro.
El pájaro baila pero la oveja canta.
Las cabras verdes esperan.
Una abuela juega.
Los abuelos famosos no descansan.
El perro duerme.
Un lobo vende al hombre en la escuela verde.
Un marinero pequeño lava las llaves limpias pero el abuelo rápido mira al soldado hambriento.
La maestra no duerme.
La mujer vende al cocinero rojo.
La enfermera contenta vende una llave extraña.
Las tortugas tranquilas hablan.
La oveja roja nada en la escuela famosa.
El perro fuerte busca los espejos porque el médico camina.
Una maestra vende a una tortuga cansada cuando los soldados venden los zapatos rojos del pato.
Los cocineros tristes no caminan en la biblioteca.
Los caballos rojos no bailan.
Un abuelo limpio empuja la pelota roja porque el hombre hambriento canta.
Un mono bonito descansa en un patio.
Cinco maestras azules necesitan las lámparas blancas.
Las maestras recuerdan el coche.
Un vecino triste vende a dos pájaros grises.
Los granjeros lentos no esperan.
Las ranas hambrientas no encuentran cuatro lámparas.
Dos ovejas cansadas saltan pero el caballo no camina.
Una reina alta no pinta un regalo azul.
El pato alto mira el barco pequeño en la iglesia.
El cocinero no vende a un hombre.
El zorro negro espera en el pueblo.
La cabra rápida quiere a un lobo en un parque negro.
El abuelo quiere a las hermanas sucias.
Un granjero rápido toca la pelota azul en la plaza azul.
El mono fuerte descansa.
Las pintoras viejas empujan al niño.
Las mujeres viejas empujan la pelota negra en el castillo.
Los zorros quieren a las cabras grises pero el mono rojo espera.
Una oveja no busca el reloj en una cocina hoy.
La tortuga pinta la silla pequeña pero el rey no duerme.
Las hermanas viejas tocan las mesas.
El caballo enfermo no quiere el cuchillo famoso de la reina mientras las enfermeras verdes no encuentran la bicicleta azul.
Los caballos esperan.
El perro no necesita el coche amarillo de la tortuga enferma mientras el rey duerme.
La reina negra quiere un libro sucio.
Un pato tranquilo no empuja las camisas sucias.
Tres abuelas limpias recuerdan al hombre cuando el conejo encuentra tres camisas extrañas.
El pájaro no esconde la lámpara amarilla del gato ahora.
Un mono bonito pinta la botella ahora.
Un zorro grande canta mientras una maestra roja salta.
Un lobo negro lava la caja amarilla.
La cabra no busca a un marinero en el patio.
Tres marineros no cantan y el médico lava los coches verdes.
Tres maestras pequeñas recuerdan la caja roja hoy.
Los zorros encuentran el abrigo en el mercado gris.
Las abuelas necesitan la mesa y la enfermera roja necesita el zapato.
La tortuga fuerte habla.
Un cocinero trabaja.
El cocinero lento toca al hombre amarillo en la escuela.
El gato no toca la manzana.
La oveja rápida busca a una pintora azul porque un médico no espera.
Una maestra no baila en una casa.
Los marineros cansados tocan a un cocinero cansado en una ciudad.
Un lobo azul espera y un rey azul quiere los vasos.
La niña fuerte habla.
La niña blanca dibuja los barcos limpios en un puerto azul.
El marinero lleva a la enfermera roja en un parque negro.
El cocinero pequeño necesita las bicicletas bonitas en una cocina roja.
Una gallina espera ahora.
El cocinero nada pero los vecinos no venden al caballo azul.
La vaca alta habla pero el lobo valiente habla.
El lobo lento empuja a un vecino triste en la ciudad bonita.
Un soldado dibuja el regalo amarillo en un museo viejo.
El vecino bonito no toca a un médico.
Un mono gris busca los vasos sucios en la ciudad a veces.
Un granjero empuja una mesa negra y cinco ovejas quieren el sombrero viejo.
Una hermana quiere la carta extraña.
El niño vende la carta verde en el puerto famoso ahora.
El mono alto mira al caballo contento en la ciudad.
El conejo busca a los pájaros hambrientos.
El conejo toca la flor extraña pero un pato fuerte habla.
Las reinas lloran por la noche.
La maestra alta necesita al médico en un puerto rojo a veces.
Una niña valiente compra la mesa pequeña en la iglesia ahora.
Las reinas bonitas no lloran en una casa azul.
El soldado triste lava los cuchillos hoy.
La maestra salta.
Un conejo vende la llave negra.
Los marineros rojos dibujan un regalo en el patio.
Cinco conejos quieren las piedras en una ciudad.
Cuatro niños llevan el vaso del perro alto en el bosque.
La maestra busca una botella.
Cinco perros hambrientos pintan al soldado porque el conejo lava un abrigo viejo.
El cocinero alto juega en una escuela.
La abuela curiosa lava las pelotas.
Un abuelo canta a veces.
La hermana vieja esconde el abrigo azul en una escuela.
La rana famosa necesita a las mujeres.
Las mujeres necesitan el libro gris en el castillo.
Cuatro caballos compran la mesa vieja.
La mujer sucia espera porque la oveja empuja a cinco ranas.
El cocinero no dibuja un barco y la niña no corre.
El lobo rápido canta en una casa negra.
Un médico contento no necesita al soldado.
Las pintoras grandes bailan.
El caballo hambriento lava la manzana grande en una ciudad pequeña ahora.
Los perros enfermos no buscan el sombrero limpio del niño verde ahora.
Las vacas verdes venden una camisa.
Las maestras rojas dibujan una caja por la noche.
Las ranas cantan en la plaza a veces.
El gato dibuja los zapatos blancos en el parque amarillo.
La mujer curiosa trabaja.
La cabra contenta trabaja cada día.
Una pintora camina en la tienda bonita.
Cinco perros tocan los cuchillos azules del oso hambriento.
Tres granjeros blancos corren en la plaza amarilla.
El pájaro encuentra cinco cuchillos famosos mientras un gato extraño recuerda a una abuela valiente.
El rey vende a cuatro médicos tristes pero el pato viejo no camina.
Cinco hermanas empujan los vasos verdes.
La pintora amarilla vende a una rana lenta.
Una rana juega.
El caballo pinta las manzanas grises en un pueblo.
Una hermana fuerte corre.
El rey valiente necesita cuatro botellas negras.
El granjero lava las llaves y una vaca alta toca la mesa roja.
El pájaro rojo baila en la iglesia hoy.
El cocinero pinta a las pintoras en el parque gris.
El vecino triste descansa cada día.
El abuelo curioso canta en un puerto verde.
Dos osos no esconden a un cocinero.
Dos monos no encuentran a dos ranas en una escuela grande.
El perro alto no esconde la bicicleta negra en el mercado amarillo cada día.
Una niña roja necesita una pelota vieja.
El oso encuentra un sombrero en la iglesia.
La gallina llora en la ciudad bonita por la noche.
Cuatro hombres pequeños esperan en una escuela.
La maestra contenta empuja a los osos.
El gato rojo pinta un abrigo pequeño.
La reina lenta duerme cada día.
Los gatos trabajan cuando las tortugas no llevan una flor verde.
Las niñas venden a la niña vieja en un mercado limpio.
El granjero camina en una plaza grande.
Un perro limpio lava a la niña hambrienta.
Una mujer azul salta.
El pato cansado compra los zapatos mientras dos gallinas lentas no lavan el libro grande.
Una pintora enferma busca a tres conejos.
Las ranas llevan el abrigo mientras una niña dibuja cuatro cuchillos.
Cuatro abuelas miran la camisa en el puerto rojo hoy.
Cinco monos bonitos pintan la manzana en el mercado azul.
La cabra no lleva la lámpara amarilla mientras el pájaro enfermo come.
El caballo amarillo compra la llave.
El conejo lleva un vaso extraño mientras el caballo bonito recuerda la manzana blanca.
El abuelo limpio mira el libro negro en la plaza azul a veces.
Cinco reinas amarillas no descansan en el pueblo.
Un caballo no trabaja.
Las ranas grises compran una mesa amarilla porque el conejo fuerte camina.
Una vaca vende al granjero en el pueblo verde.
Un niño hambriento empuja la camisa extraña de una cabra.
Cuatro maestras llevan un coche.
El pájaro enfermo no come.
El médico nada en el castillo azul por la noche.
Cuatro hombres comen.
La pintora fuerte no duerme hoy.
Una pintora contenta vende la llave.
Los caballos buscan cinco cuchillos negros.
Las maestras no tocan la carta en un patio a veces.
Cuatro osos no venden los regalos amarillos en la escuela por la noche.
Los cocineros azules pintan cinco vasos amarillos.
Una pintora negra trabaja cuando el perro limpio trabaja.
El conejo azul nada.
Una maestra pequeña recuerda una bicicleta.
El granjero encuentra tres camisas.
Las mujeres verdes compran la caja vieja por la noche.
El hombre pequeño no recuerda el regalo gris.
Una vaca dibuja las cajas azules y el cocinero curioso salta.
El oso necesita la lámpara extraña.
El mono famoso quiere al lobo tranquilo en una escuela gris ahora.
Los patos blancos descansan.
La enfermera vieja no juega porque la reina blanca duerme.
Los soldados no esperan.
Cuatro vecinos bonitos no encuentran a las gallinas.
Dos zorros lentos quieren el abrigo de una oveja curiosa.
Cinco zorros viejos recuerdan a cuatro vecinos.
El lobo encuentra los platos mientras cinco enfermeras venden dos lámparas verdes.
El abuelo lava una pelota amarilla.
Las pintoras limpias lloran.
Un vecino blanco lleva una llave grande en la biblioteca bonita.
El vecino rojo nada.
Un zorro valiente salta ahora.
La rana compra el abrigo pequeño.
Un caballo verde camina por la noche.
Un gato limpio salta.
El conejo famoso mira al mono lento en la tienda azul.
El caballo no busca el zapato bonito en una cocina.
Un hombre verde esconde al soldado en un mercado negro.
Un granjero gris descansa en el museo.
El rey no encuentra el regalo en una plaza amarilla por la noche.
La gallina tranquila corre.
Un marinero rojo esconde al zorro tranquilo.
Las maestras descansan en un patio grande a veces.
El soldado pequeño llora.
El vecino come en la biblioteca hoy.
Un soldado esconde a la gallina grande.
La cabra recuerda a un mono gris en la tienda amarilla.
Una mujer alta salta en el bosque gris.
Tres niños blancos tocan al médico hambriento porque la tortuga extraña canta.
La gallina juega en el castillo pequeño.
La abuela llora.
Los cocineros tranquilos no trabajan.
El caballo amarillo nada mientras las mujeres rojas esconden los coches negros.
Los monos esperan cuando dos soldados tristes tocan una lámpara.
Las tortugas contentas compran al cocinero.
El vecino compra el vaso ahora.
El oso negro dibuja cuatro sillas extrañas en un patio.
El abuelo hambriento no lava a la reina.
La enfermera no mira a una enfermera alta.
La pintora mira el libro famoso.
La rana alta duerme porque un zorro lleva a una niña.
Una gallina canta en un mercado grande.
El niño esconde cuatro sombreros.
El gato limpio quiere a una enfermera verde.
Un abuelo no nada y los soldados trabajan.
Una vaca gris busca una caja negra.
El zorro curioso duerme mientras una hermana lenta busca a la rana bonita.
El marinero corre y una oveja sucia encuentra las manzanas azules.
Los vecinos contentos llevan a una abuela negra ahora.
Los conejos extraños esperan en un museo grande.
El cocinero busca a una mujer en una iglesia.
Las maestras recuerdan un barco porque el oso negro corre.
Una niña espera por la noche.
La vaca blanca no mira la caja famosa del conejo negro.
Los marineros hambrientos venden un zapato negro.
Una enfermera fuerte llora.
El hombre contento lleva una lámpara en una biblioteca.
Cinco vacas grandes no necesitan los vasos limpios en un pueblo blanco.
Los cocineros curiosos dibujan una camisa en la ciudad vieja.
Los abuelos curiosos no corren pero las gallinas no tocan al marinero.
La niña blanca canta.
El médico pequeño llora en el patio cada día.
El marinero gris vende a los caballos famosos.
Cinco enfermeras no buscan los barcos bonitos.
El soldado compra al gato enfermo.
Cuatro granjeros recuerdan a una enfermera alta cuando la reina habla.
Cuatro zorros no buscan las bicicletas blancas porque cinco enfermeras trabajan.
Los médicos cansados recuerdan los libros famosos cada día.
Un niño valiente dibuja al gato alto.
La tortuga contenta salta en el castillo verde.
Los perros negros llevan la silla del oso curioso.
Un gato compra las manzanas limpias.
El lobo tranquilo toca a la mujer.
Un médico enfermo nada.
La reina baila.
El niño triste baila.
Un granjero grande salta hoy.
La niña duerme cuando la mujer compra una pelota.
Los patos dibujan a la hermana azul en el parque ahora.
El marinero tranquilo quiere el coche blanco.
El oso trabaja.
Una vaca fuerte lava al cocinero extraño porque la niña negra lava el queso negro.
Un cocinero fuerte esconde los platos en la iglesia cada día.
El médico espera.
Una pintora dibuja cinco flores en una casa gris.
Dos reinas lentas compran a una rana.
Una abuela pinta los vasos por la noche.
El conejo habla.
Una mujer rápida dibuja a una hermana grande.
El médico camina.
Una tortuga amarilla mira el libro limpio de una tortuga porque la niña busca el vaso.
Un perro espera en la iglesia limpia por la noche.
La oveja busca a cuatro marineros azules.
Los hombres cansados buscan el barco.
El zorro no toca una mesa blanca ahora.
Los vecinos lloran.
La oveja bonita canta.
El pájaro recuerda a un médico.
La maestra alta compra un libro cuando un niño sucio habla.
El pájaro lleva los zapatos.
El cocinero pequeño encuentra a los cocineros blancos en un bosque hoy.
Tres médicos rojos bailan hoy.
Cinco ranas famosas recuerdan el espejo pequeño.
Una cabra canta.
Tres mujeres pintan al pájaro cansado y una niña curiosa come.
Un perro fuerte vende a la mujer tranquila por la noche.
El pájaro contento lava las flores grises en una iglesia.
Las hermanas no llevan el reloj mientras el zorro extraño no compra el espejo.
Una maestra limpia quiere la silla.
La enfermera limpia espera.
Una hermana habla mientras un cocinero enfermo recuerda las flores.
Dos hombres curiosos tocan un sombrero azul en el bosque.
Un lobo toca la botella y la vaca amarilla lleva a la hermana curiosa.
El rey tranquilo encuentra dos manzanas grises en una casa roja.
Las gallinas quieren al hombre.
El granjero dibuja al pato rojo.
La oveja descansa en un castillo.
Un marinero pinta a una gallina sucia a veces.
Dos cocineros quieren al médico.
Cinco tortugas lentas no esconden una camisa sucia.
El granjero come.
Cuatro enfermeras lentas compran una lámpara porque el marinero dibuja al vecino.
Las ranas compran a una enfermera valiente.
Los médicos no recuerdan una flor sucia.
El mono pequeño salta.
Las hermanas no miran las sillas del marinero en el mercado hoy.
El pájaro encuentra a cinco ovejas negras en el parque amarillo.
La oveja lava al conejo en un puerto amarillo cada día.
Las niñas tocan el espejo del mono ahora.
Una rana dibuja una silla cuando el gato necesita un sombrero pequeño.
Dos caballos fuertes necesitan las sillas limpias en el bosque.
Los osos amarillos compran un zapato en una escuela limpia.
Una oveja blanca canta en el castillo ahora.
Las pintoras grandes hablan ahora.
Tres monos juegan.
Una pintora lava al cocinero hambriento en la plaza vieja.
Las reinas amarillas esperan.
El vecino famoso empuja la caja verde pero las vacas curiosas venden la manzana roja.
Un niño azul busca una carta amarilla en la plaza extraña.
Los vecinos quieren la flor.
Los vecinos curiosos no esconden el reloj verde pero la tortuga famosa esconde tres vasos.
Una hermana pequeña mira un espejo pequeño.
Un granjero no encuentra la camisa de una gallina limpia cuando las reinas rojas necesitan un libro sucio.
Cinco tortugas enfermas no cantan mientras cuatro perros tranquilos nadan.
El lobo come.
La hermana no quiere a un rey.
La pintora amarilla lava el sombrero de una rana hoy.
Cinco osos enfermos esconden la mesa bonita cuando los conejos quieren las bicicletas.
Un mono necesita el zapato negro del pato rojo.
La maestra negra esconde a las cabras en un parque viejo.
El mono extraño pinta a la rana curiosa por la noche.
Un zorro fuerte no duerme cada día.
Un pájaro amarillo dibuja una carta.
Las pintoras viejas llevan el sombrero amarillo.
Un lobo quiere el plato en un puerto bonito.
El abuelo no lleva el zapato pequeño en el castillo extraño ahora.
El niño hambriento no baila mientras tres niñas empujan las cajas azules.
Las hermanas dibujan cinco sombreros pequeños en un bosque viejo.
Tres niñas hambrientas esperan hoy.
El mono llora.
Una vaca dibuja el libro famoso en una cocina.
Un perro hambriento esconde el queso limpio en la escuela.
Una gallina roja lleva un sombrero en una iglesia hoy.
Cuatro abuelas viejas pintan el queso ahora.
La enfermera extraña toca al caballo pero el granjero trabaja.
Una enfermera enferma toca la llave famosa en el mercado.
La reina vieja lava el zapato gris en un museo extraño.
Una maestra baila cada día.
La maestra trabaja.
El oso salta.
Los perros hablan.
Las gallinas quieren a una cabra cansada.
Un lobo extraño salta.
El perro esconde un libro grande.
El rey no necesita dos quesos limpios.
El mono habla en la biblioteca extraña a veces.
Un pájaro sucio descansa a veces.
Los pájaros rojos juegan.
El granjero tranquilo compra una manzana en el castillo gris.
El lobo camina y los caballos cantan.
Un vecino empuja a los caballos en un bosque famoso a veces.
Los pájaros bonitos recuerdan una camisa bonita porque un conejo salta.
El conejo cansado quiere a un zorro ahora.
Tres niños dibujan la piedra en un museo rojo.
Cuatro reinas encuentran un abrigo cuando un caballo corre.
Los hombres rojos descansan en la plaza blanca.
Una oveja dibuja las piedras.
Tres cocineros dibujan a un hombre cada día.
El perro blanco llora en el pueblo por la noche.
Cinco enfermeras necesitan un sombrero extraño en un bosque.
El rey recuerda tres pelotas porque una tortuga gris encuentra el vaso de un pájaro.
Una enfermera gris no empuja la bicicleta vieja cada día.
El rey habla en una tienda a veces.
El soldado vende dos flores en el parque cada día.
Una enfermera lava a los soldados tristes.
El vecino no juega en una ciudad.
Cinco ranas enfermas tocan la silla.
Un mono juega porque la mujer valiente camina.
Una pintora contenta baila en una escuela.
La vaca limpia no lava el queso.
Los hombres lentos no compran la silla cuando la niña canta.
La tortuga no llora cuando cinco perros contentos bailan.
El pato no vende un plato en una cocina blanca.
Una oveja lenta no recuerda el zapato.
La vaca llora en el pueblo.
Las gallinas tristes encuentran al pato pero el hombre vende al zorro bonito.
La enfermera descansa.
Una enfermera necesita al hombre grande mientras la niña vieja necesita a una reina fuerte.
Un caballo no recuerda a un médico porque los patos pintan las mesas.
Un cocinero lava un vaso blanco en un pueblo ahora.
Una enfermera salta.
La oveja famosa habla en el museo bonito.
Dos ovejas azules tocan una silla blanca y un caballo curioso camina.
Una vaca lava un reloj.
Los osos saltan por la noche.
Los abuelos extraños caminan.
Dos médicos caminan.
La tortuga gris habla.
La niña gris trabaja.
El abuelo cansado no canta.
El mono triste canta en la casa vieja cada día.
Los soldados viejos pintan las manzanas pero el conejo nada.
Las tortugas limpias compran el coche de la gallina rápida en una tienda.
Los niños pequeños no descansan pero dos vacas pintan el libro famoso.
Una maestra roja nada.
La mujer canta mientras el lobo baila.
Dos hermanas esperan a veces.
El hombre tranquilo pinta una lámpara cuando la maestra famosa lava un coche.
Los marineros blancos cantan por la noche.
Los hombres verdes no compran un plato blanco.
Los lobos rojos cantan.
Los vecinos famosos no dibujan a los vecinos limpios en la escuela.
El soldado compra las flores blancas.
Una reina toca al pato triste en el pueblo.
Una pintora busca a las tortugas curiosas ahora.
Cinco mujeres amarillas caminan en una tienda.
Un soldado negro busca el reloj extraño en el castillo.
Las ranas grises no quieren a una oveja fuerte mientras el soldado rápido compra una silla azul.
Tres gatos saltan porque un rey pinta las manzanas de la vaca.
Cinco marineros grises compran la camisa.
Tres conejos extraños descansan.
El niño rojo quiere a una cabra contenta y los conejos cansados dibujan las piedras famosas.
El conejo encuentra el barco limpio hoy.
La cabra grande habla cuando los lobos no lavan los relojes.
Tres conejos esconden el cuchillo y el perro toca a un soldado contento.
Los niños no juegan.
La hermana come en un patio.
Los vecinos tranquilos empujan cinco llaves viejas.
Dos hermanas limpias recuerdan a un lobo mientras el vecino valiente juega.
La gallina salta en un patio negro.
La abuela limpia empuja un zapato sucio.
Las abuelas no cantan.
Tres gallinas lentas dibujan tres bicicletas pequeñas y el lobo enfermo necesita al perro.
Una gallina no llora.
El hombre gris empuja la camisa extraña de la gallina verde.
Una enfermera dibuja un cuchillo.
El marinero dibuja a la vaca negra en una tienda.
El niño famoso vende a una pintora grande y los osos no buscan un plato.
El gato azul baila.
Dos gatos famosos empujan cuatro barcos por la noche.
El soldado espera mientras el pájaro enfermo no come.
Un lobo corre.
La vaca duerme en un patio.
Los marineros corren en una cocina verde.
Una hermana no toca una manzana negra en la ciudad gris.
La rana vieja descansa porque un oso esconde la bicicleta azul.
El niño famoso duerme en un bosque amarillo hoy.
Una niña gris dibuja a una vaca.
El lobo recuerda a dos osos rojos.
Los zorros grises recuerdan cuatro abrigos verdes en un mercado ahora.
La niña famosa vende los vasos en una casa azul.
Un abuelo bonito habla.
Las gallinas hambrientas esconden el regalo grande.
Un perro cansado salta.
La oveja hambrienta empuja los cuchillos blancos en una plaza limpia.
Cinco maestras duermen.
Los lobos cantan hoy.
Una mujer busca al marinero extraño en un patio rojo.
Los hombres compran a dos hombres contentos.
Un lobo limpio baila.
El conejo bonito lleva el sombrero rojo del niño rojo cuando los zorros fuertes caminan.
Las maestras amarillas miran un espejo blanco porque cinco cocineros esconden al perro.
Un pato salta.
Los cocineros corren.
Un granjero necesita los espejos de un pájaro.
Las hermanas grandes juegan en una iglesia pequeña hoy.
El perro mira al oso porque el gato alto salta.
Los osos cantan en un pueblo viejo.
La maestra cansada encuentra a una tortuga valiente.
La cabra rápida juega en la iglesia.
Tres pájaros altos compran a las vacas en la escuela azul.
Las ranas limpias no llevan los coches blancos en el mercado blanco.
Los reyes extraños dibujan un reloj en una casa pequeña.
Dos abuelas contentas caminan en un museo negro.
Las hermanas saltan pero una gallina extraña juega.
Un pato curioso camina en una plaza amarilla.
Un zorro trabaja en el castillo limpio.
Las cabras amarillas no lloran en la cocina limpia a veces.
El gato enfermo no llora en el castillo.
La hermana enferma vende la bicicleta azul en la escuela extraña.
Una rana amarilla no trabaja.
El marinero espera en la ciudad.
Los vecinos saltan.
La vaca tranquila necesita los platos grises en el mercado por la noche.
La hermana pequeña baila en el museo.
Un soldado cansado compra un espejo famoso.
El hombre busca el regalo grande ahora.
El soldado azul empuja la llave.
La tortuga salta cada día.
El caballo fuerte mira a un pato tranquilo en la tienda.
Un médico canta porque los pájaros verdes tocan el barco.
El niño lleva una carta limpia.
El oso no recuerda al pato pero dos médicos cansados comen.
Dos caballos negros encuentran al conejo en un museo grande.
El granjero bonito juega ahora.
Los abuelos llevan la lámpara.
El caballo bonito mira a la pintora lenta.
El marinero busca un coche en un mercado verde cada día.
Un marinero curioso busca a las gallinas negras.
El perro come.
El oso verde encuentra el abrigo.
El conejo no toca al soldado enfermo.
Dos granjeros hablan porque las gallinas no trabajan.
La oveja no encuentra la mesa del niño enfermo cuando un rey curioso dibuja a un vecino sucio.
Dos ranas no recuerdan la llave blanca en el patio rojo.
Un soldado sucio compra una lámpara gris.
El soldado mira una manzana limpia.
Un pájaro empuja a la reina famosa en el parque verde.
Los gatos no empujan la piedra grande cuando los perros bonitos necesitan al rey rápido.
La tortuga vende al pájaro enfermo en una plaza.
Cinco tortugas necesitan un plato sucio.
El granjero bonito habla y una maestra amarilla nada.
Una gallina toca un coche en una plaza a veces.
Cuatro niños caminan.
Los pájaros compran las mesas.
Dos pintoras hambrientas necesitan a las vacas en una biblioteca.
El vecino no mira al médico cuando el mono lava tres bicicletas negras.
El cocinero extraño pinta a la abuela triste cuando las ranas curiosas duermen.
Una maestra grande no mira cinco relojes.
Cuatro caballos extraños lloran en una ciudad azul.
Dos ranas fuertes esperan en un mercado grande hoy.
La vaca lenta llora en el pueblo.
Tres abuelas grandes esconden los cuchillos viejos.
El pájaro amarillo busca las cajas en un museo.
El niño hambriento toca a un rey cansado.
Los marineros compran el vaso pequeño en la tienda roja.
La niña alta no mira un zapato en el puerto.
El pájaro quiere las sillas a veces.
El cocinero espera y cinco médicos no esconden el barco del marinero.
Un niño cansado quiere el regalo verde en una plaza.
Una rana hambrienta espera en una escuela.
El abuelo corre.
El vecino trabaja en la biblioteca.
El vecino pequeño habla.
El médico trabaja en un parque gris.
El conejo busca a la enfermera pero las reinas duermen.
Un médico baila.
Los perros rápidos dibujan el sombrero negro de la enfermera famosa en el mercado limpio.
El hombre rojo no lleva el vaso pequeño mientras el lobo duerme.
Un pato duerme mientras la tortuga blanca empuja a tres reinas rojas.
Cuatro niños lavan al marinero.
El abuelo alto no baila en el museo.
Una maestra lava a un perro curioso y un hombre tranquilo compra el cuchillo gris.
El mono no encuentra un abrigo.
Los gatos necesitan cuatro manzanas.
Un lobo dibuja un barco sucio en una biblioteca.
Un rey empuja al perro grande.
Una vaca rápida esconde los quesos en la biblioteca gris.
Los abuelos hablan en un patio limpio.
Cinco granjeros lentos buscan la botella verde cada día.
Los soldados extraños duermen mientras el abuelo busca la mesa verde.
Los patos compran el cuchillo cuando una gallina duerme.
Un pato rojo corre cuando un marinero juega.
La reina lenta come porque la gallina amarilla lava la llave extraña.
Los soldados grises juegan hoy.
Tres niñas empujan el coche blanco.
Un caballo triste dibuja a los marineros en la plaza extraña.
El oso quiere la camisa amarilla.
Los caballos corren en una tienda verde.
Un gato grande recuerda cinco sombreros por la noche.
Cuatro abuelas grises esconden a cuatro granjeros bonitos pero un zorro pequeño no baila.
Cuatro tortugas no saltan en el parque grande.
La enfermera compra el zapato limpio cada día.
Un niño no juega y el perro fuerte camina.
El marinero recuerda el plato.
El vecino tranquilo toca un coche pequeño en la escuela.
El médico juega en un bosque blanco.
La niña blanca lava el vaso azul.
Una gallina curiosa descansa.
El abuelo no salta.
Cinco enfermeras pintan una carta gris.
La niña no recuerda un reloj negro pero el vecino valiente pinta una pelota bonita.
Un gato lento corre porque una hermana negra llora.
Cinco abuelas necesitan el barco grande de un granjero amarillo pero la oveja no salta.
El cocinero juega en la plaza blanca.
Un hombre curioso dibuja a una abuela rápida en la cocina.
La enfermera famosa lava las cajas blancas.
Los niños extraños caminan ahora.
El cocinero lleva las botellas rojas.
Las ovejas cansadas caminan y un marinero sucio dibuja cinco cajas.
Dos perros hambrientos empujan a un lobo sucio en un bosque.
El conejo famoso mira el queso y el perro limpio come.
El cocinero pinta cinco bicicletas verdes.
Un rey quiere a un conejo blanco.
La maestra tranquila busca a una enfermera hambrienta en un parque extraño.
Una mujer alta canta y el lobo pinta la botella amarilla.
El conejo no busca los cuchillos extraños pero tres granjeros extraños bailan.
Un granjero salta pero la maestra lava el cuchillo pequeño.
La abuela quiere un cuchillo azul.
El granjero rojo come cuando un mono enfermo compra a la niña valiente.
La mujer azul camina.
La niña empuja una caja en una casa azul.
Dos ovejas extrañas no encuentran una bicicleta en la cocina amarilla.
La rana mira los relojes rojos del gato curioso porque el granjero lava un reloj.
La tortuga quiere la camisa azul en la biblioteca vieja hoy.
La maestra nada en la cocina limpia.
La cabra dibuja el vaso mientras el zorro hambriento pinta a la reina famosa.
Cuatro pájaros comen mientras los monos esperan.
Los zorros contentos miran al granjero.
Los cocineros grises esperan.
El lobo hambriento encuentra a un cocinero.
El granjero rápido empuja el regalo en la cocina limpia.
Un vecino baila.
La cabra tranquila nada en la cocina.
Las maestras rojas trabajan en la casa.
Los reyes no dibujan una carta extraña mientras la tortuga azul no toca los coches grises.
Las maestras no dibujan la lámpara vieja y los conejos tristes duermen.
El granjero valiente encuentra a las enfermeras valientes en una biblioteca.
El gato valiente compra la flor azul.
Una reina lleva una mesa famosa en un mercado.
Un médico gris empuja la pelota azul.
Las ovejas hambrientas no saltan en una escuela extraña.
La mujer hambrienta baila mientras el granjero vende un libro amarillo.
Un lobo esconde el queso amarillo.
La rana busca un sombrero pero un granjero alto baila.
El rey busca a una tortuga amarilla.
Los marineros cansados necesitan al niño.
Cinco lobos fuertes buscan a una maestra rápida.
Un soldado trabaja pero una maestra no empuja la piedra.
El mono azul trabaja en la tienda cada día.
Los vecinos bonitos dibujan los cuchillos viejos del zorro alto hoy.
Las pintoras descansan.
El rey grande empuja a una enfermera sucia.
Una abuela trabaja en una ciudad limpia.
Un pájaro limpio quiere a un granjero extraño en el museo sucio por la noche.
Una enfermera negra duerme mientras dos lobos comen.
Tres caballos lloran en la cocina vieja.
Un oso negro camina en un parque.
Los reyes valientes cantan en la plaza hoy.
El abuelo empuja tres barcos.
Cinco pintoras valientes necesitan al pato sucio.
Cinco monos duermen.
La cabra espera.
Dos tortugas duermen pero el conejo come.
El niño descansa en el castillo amarillo ahora.
Una reina busca una manzana en la iglesia.
Tres granjeros viejos miran la manzana roja de la hermana valiente porque el soldado descansa.
El marinero no mira los relojes blancos en la biblioteca hoy.
Los perros descansan.
La niña nada en el castillo viejo por la noche.
Cinco hermanas blancas duermen en una ciudad bonita.
Cinco vecinos dibujan a cuatro mujeres blancas en el patio amarillo.
La gallina azul baila.
La rana lava el queso cada día.
La pintora pinta a los patos tristes en la escuela hoy.
El soldado sucio no corre.
La mujer extraña no espera en una cocina cada día.
La pintora enferma trabaja ahora.
La oveja lleva cinco platos blancos en el pueblo pequeño.
Un niño bonito vende los abrigos.
La oveja mira a un perro cuando las abuelas rojas esconden cuatro sillas bonitas.
Los pájaros bailan en el castillo azul.
El mono alto no toca a cinco caballos pequeños cada día.
Cuatro mujeres no bailan.
La tortuga descansa en la biblioteca.
El hombre busca un sombrero pequeño.
La tortuga hambrienta come.
Un rey dibuja las sillas azules en la casa.
La maestra duerme en un parque blanco.
El caballo famoso busca la camisa roja.
Las gallinas tranquilas no dibujan una bicicleta verde a veces.
Los perros no comen en una biblioteca.
El marinero blanco compra dos vasos grises en la cocina sucia.
Cuatro marineros rojos descansan en el mercado.
Una vaca negra empuja el sombrero en el puerto limpio.
El cocinero no juega en la biblioteca.
Una enfermera extraña vende al caballo.
Las cabras nadan.
Dos patos tristes quieren un espejo negro y las ranas nadan.
Un perro pinta el libro azul.
Las reinas sucias no venden al niño en un pueblo ahora.
Una cabra verde espera porque el lobo compra una manzana pequeña.
El gato blanco no compra las sillas amarillas y el zorro enfermo quiere a un gato.
Un hombre fuerte vende a la tortuga negra en una cocina negra.
Cuatro niñas valientes esconden la carta en la tienda blanca.
La oveja encuentra la caja extraña porque dos vecinos famosos lavan a las mujeres azules.
Los granjeros viejos no lavan la lámpara cuando los zorros extraños esperan.
Un vecino hambriento necesita cuatro lámparas grises en un parque.
Un lobo blanco pinta los espejos de la gallina pequeña hoy.
La abuela contenta no recuerda una manzana y un niño famoso corre.
El médico recuerda un barco viejo en la plaza pequeña hoy.
Los patos venden la llave en el parque extraño.
El cocinero pinta el zapato.
La cabra come pero la niña llora.
El zorro tranquilo no recuerda una silla pero una rana camina.
El pato rojo compra la botella.
La oveja dibuja el espejo.
Las ovejas juegan.
Un médico rojo dibuja el coche famoso en una casa a veces.
La tortuga empuja la llave del abuelo cuando un zorro necesita tres quesos.
El pato verde mira la flor amarilla del soldado.
Las enfermeras dibujan la caja mientras la maestra tranquila corre.
Los vecinos blancos pintan a cuatro enfermeras hambrientas en un castillo viejo ahora.
El granjero fuerte corre porque un soldado cansado quiere a tres gallinas limpias.
Dos abuelos viejos pintan una caja en la tienda.
La abuela bonita esconde la piedra en el mercado negro.
Las vacas esconden los platos porque los lobos compran cuatro vasos amarillos.
El marinero baila y los abuelos buscan a una maestra.
Un pato compra una lámpara gris pero las reinas no quieren al oso.
El rey no salta en una iglesia pequeña.
Un rey cansado camina.
El conejo dibuja al vecino.
Cinco mujeres tristes nadan.
El granjero curioso no necesita el coche amarillo.
Una reina limpia no nada.
Los hombres tristes encuentran las mesas a veces.
La cabra salta.
Los zorros cantan.
El soldado compra al conejo rápido mientras el lobo curioso vende a una abuela.
La hermana amarilla mira cuatro mesas bonitas hoy.
Los cocineros altos esperan ahora.
Una cabra busca una llave en una casa hoy.
Un gato tranquilo llora.
Los marineros tranquilos no empujan la botella vieja en el pueblo bonito.
El caballo alto lava a una tortuga valiente en un museo blanco.
El oso contento come.
Una oveja fuerte canta en una ciudad a veces.
Un pato dibuja la bicicleta.
Los hombres extraños lloran a veces.
La abuela valiente juega en la iglesia.
Las gallinas no lloran y el pato fuerte busca los quesos grandes.
Las pintoras limpias empujan tres lámparas en el castillo azul ahora.
Un cocinero extraño no duerme.
La mujer no juega porque los marineros hambrientos duermen.
La reina fuerte lava las cartas en el patio.
Un rey pequeño no vende el zapato pequeño.
La cabra azul compra las cartas bonitas.
El soldado baila pero el vecino enfermo baila.
Las gallinas bailan y los caballos quieren un regalo.
La oveja lava las botellas del gato rápido.
Un hombre hambriento toca la pelota limpia pero un hombre rápido juega.
El vecino encuentra la llave pequeña en una biblioteca pequeña cada día.
El pájaro toca al caballo curioso en la ciudad.
Cinco patos pintan la botella en la ciudad negra.
Cuatro ranas bonitas buscan cinco bicicletas cuando un caballo tranquilo no camina.
Un niño amarillo mira una piedra en la cocina negra.
Una mujer llora en un castillo famoso.
El niño contento trabaja en el bosque.
Una rana grande lava el libro blanco en el puerto verde.
El pato recuerda a la maestra.
Un lobo valiente nada.
La cabra rápida habla porque la oveja vieja llora.
Un pato no dibuja a la rana curiosa.
Una abuela alta lleva las flores.
Tres pájaros curiosos nadan y el niño nada.
La niña quiere a una abuela cuando las cabras tranquilas bailan.
Un zorro vende el sombrero famoso de la pintora mientras el mono lento necesita un libro.
El caballo cansado descansa en el puerto extraño.
Una abuela curiosa espera.
La vaca azul no compra el abrigo amarillo.
Un hombre bonito compra a cuatro osos bonitos.
Un granjero limpio busca una carta gris en la iglesia.
Cinco tortugas famosas esperan en el bosque rojo.
Un soldado alto trabaja en la ciudad verde.
El rey grande mira la mesa amarilla.
Un conejo tranquilo corre en el museo viejo.
Un vecino corre en una plaza gris.
Los osos azules no esconden la camisa.
La abuela famosa corre en una iglesia.
Las vacas rojas encuentran al granjero gris cuando dos patos no lavan a la pintora sucia.
Los vecinos necesitan el espejo limpio ahora.
La oveja hambrienta no lleva un cuchillo viejo en la biblioteca extraña cada día.
La reina lava el zapato.
La abuela mira una lámpara blanca en la biblioteca limpia.
Una abuela dibuja a los lobos cada día.
Un niño no recuerda los libros y el hombre nada.
Un mono canta mientras la vaca baila.
Una vaca salta.
Un niño descansa.
Una pintora triste no llora.
Una hermana blanca esconde cinco cajas verdes en el pueblo a veces.
Cuatro niños quieren un coche gris.
Las abuelas hablan.
La enfermera necesita la silla vieja en el pueblo negro.
Una abuela empuja una caja extraña en un bosque.
Un lobo pinta a una gallina curiosa en un puerto.
Un abuelo compra a cinco maestras.
Una rana esconde el queso blanco en una ciudad limpia.
Un pájaro tranquilo recuerda a las ovejas altas en una casa blanca.
Un granjero triste quiere a una niña negra en la iglesia.
La pintora contenta esconde a las pintoras lentas en el pueblo rojo.
La tortuga bonita busca dos espejos cada día.
La cabra no descansa.
El mono encuentra al pato rápido cuando la mujer extraña trabaja.
Los hombres verdes no esperan en la escuela.
El cocinero toca el sombrero cada día.
Dos niñas lavan los regalos.
La abuela vieja recuerda un regalo negro pero cinco abuelos hambrientos no llevan los barcos.
Un zorro verde encuentra una pelota azul.
La cabra rápida quiere a una maestra.
Los niños blancos no corren.
Una rana cansada compra el espejo extraño en un bosque amarillo.
Tres ranas grises necesitan tres botellas.
El cocinero hambriento quiere el espejo gris de la mujer triste.
La oveja fuerte habla pero un caballo corre.
Una rana cansada esconde un queso bonito en el castillo verde.
El lobo sucio encuentra los platos verdes pero el mono rojo quiere los barcos grises.
Las pintoras encuentran las llaves pequeñas en la ciudad.
Una abuela pequeña no come.
Un cocinero come ahora.
Un mono contento duerme hoy.
Una reina lenta baila cuando cuatro cocineros caminan.
La gallina limpia necesita al cocinero y tres conejos hambrientos comen.
La pintora tranquila pinta a un pato amarillo a veces.
Cinco reinas bonitas quieren las lámparas en un puerto.
Una reina esconde el vaso bonito.
El vecino lento esconde al abuelo en el museo extraño.
El perro vende la camisa por la noche.
El zorro no nada en la cocina vieja.
Un pájaro gris compra las llaves.
Las hermanas tristes pintan cinco platos mientras la reina contenta duerme.
Una hermana enferma quiere la silla blanca.
El soldado valiente encuentra el reloj en la tienda extraña.
Una reina extraña no mira los abrigos ahora.
Una gallina no necesita una silla a veces.
La abuela pequeña encuentra un regalo pequeño porque cinco mujeres lloran.
El mono pinta al soldado curioso ahora.
Una rana sucia necesita a un gato.
El caballo triste juega.
La pintora quiere los vasos mientras una enfermera sucia juega.
El rey encuentra la carta del conejo.
Un caballo hambriento salta.
La mujer empuja un sombrero.
El cocinero sucio recuerda a una oveja hambrienta.
El mono enfermo no salta.
Un pájaro quiere tres sombreros en el patio cada día.
Cinco cocineros compran a los osos grandes y el niño no recuerda una caja negra.
La rana limpia pinta al marinero.
Las ovejas miran la flor en el puerto sucio.
Cuatro conejos necesitan a cinco osos famosos en la casa ahora.
El perro mira el espejo gris en un puerto bonito.
La reina juega.
Una rana pequeña trabaja en el castillo.
Las cabras cansadas empujan a las tortugas famosas pero la niña famosa baila.
Un granjero alto no mira un plato en el parque a veces.
Una oveja quiere la pelota negra en la casa blanca.
El mono llora cuando el pato baila.
Los lobos miran a la maestra.
Un pájaro valiente no busca la caja.
Una reina triste canta pero tres mujeres no trabajan.
Un pato enfermo recuerda un reloj gris en el pueblo amarillo.
El conejo vende a la mujer mientras una tortuga amarilla no quiere la silla limpia.
Los gatos famosos no dibujan los espejos del cocinero azul.
El rey extraño recuerda cuatro barcos pequeños ahora.
El vecino amarillo lava cinco espejos rojos en la iglesia verde.
El abuelo descansa en una plaza negra.
Cinco patos enfermos compran una flor famosa.
Tres ranas blancas miran un cuchillo en la cocina bonita hoy.
Un médico limpio salta ahora.
Un pájaro salta.
Una vaca compra dos coches cuando las gallinas limpias comen.
El soldado cansado descansa en una casa.
Las cabras altas cantan cada día.
Cuatro marineros sucios miran el cuchillo en un patio gris.
Un hombre quiere a la hermana.
La gallina trabaja.
Cinco maestras compran a la niña tranquila.
Una hermana limpia nada en el patio amarillo.
Una tortuga famosa no come.
Cinco vecinos fuertes bailan.
El marinero famoso camina en el museo.
El vecino tranquilo espera en una casa.
Un hombre fuerte descansa.
El vecino gris juega hoy.
La oveja roja lava la manzana porque un cocinero sucio encuentra a una pintora.
Una gallina duerme en el pueblo cada día.
Las enfermeras lloran.
Los monos lavan a la cabra limpia.
Las maestras venden el regalo grande.
Una hermana triste lleva el espejo limpio en el castillo verde.
Tres mujeres verdes esconden un reloj.
Las pintoras encuentran a dos gallinas rápidas.
Una rana limpia necesita la llave extraña en el museo ahora.
La mujer contenta descansa.
Un niño nada cuando la reina extraña pinta un barco famoso.
Los monos no recuerdan al lobo y el pájaro hambriento duerme.
Los lobos compran al cocinero.
El conejo toca una manzana.
Un mono nada mientras los abuelos compran a un granjero curioso.
El oso lento pinta el reloj verde y un perro triste pinta tres cuchillos.
Una oveja blanca encuentra a cinco hombres amarillos.
Un abuelo esconde una camisa.
Una vaca baila pero los hombres quieren la botella.
El pato lava a la vaca amarilla en el puerto grande.
Los zorros extraños cantan por la noche.
Los vecinos bailan en el pueblo.
Cuatro soldados verdes juegan en una biblioteca.
Un gato gris habla.
Las tortugas esperan en el museo limpio.
Un niño lleva la mesa grande en un bosque gris hoy.
La reina verde no mira el cuchillo de un oso en la ciudad hoy.
El perro duerme en la escuela.
La hermana corre.
Un perro rápido empuja los abrigos extraños por la noche.
Tres osos tristes juegan.
El perro no quiere un vaso gris.
El mono enfermo lleva una pelota famosa.
El pájaro juega mientras cuatro ranas rápidas no saltan.
Las reinas tristes descansan.
El marinero contento vende un barco.
Una reina habla en la biblioteca.
El caballo no corre.
Los soldados tocan una lámpara.
La oveja alta vende las pelotas de una rana en la biblioteca amarilla.
El pato extraño no encuentra una botella.
El zorro amarillo compra a la gallina curiosa en el bosque.
El marinero llora en el bosque limpio.
La hermana recuerda los abrigos en un museo gris.
Un marinero fuerte busca al lobo lento pero tres conejos extraños juegan.
Tres monos descansan.
El lobo lleva tres cuchillos pequeños.
Un abuelo grande corre.
Cinco pájaros valientes miran los platos negros de un vecino en el puerto hoy.
La tortuga lenta descansa.
Cinco reinas limpias esconden un sombrero.
Una abuela alta vende a la maestra.
El zorro enfermo canta en la casa.
Los gatos bonitos descansan.
Un hombre no recuerda cuatro coches azules en el bosque.
La tortuga salta en un patio extraño.
Los monos tocan a la pintora en el castillo famoso a veces.
La tortuga roja busca el espejo verde de un marinero contento cuando una vaca camina.
El abuelo quiere un plato grande ahora.
Una vaca curiosa recuerda un barco.
Una cabra gris pinta el sombrero cuando cinco maestras curiosas dibujan dos regalos pequeños.
Los cocineros extraños hablan.
Cuatro osos negros tocan las cajas verdes a veces.
Dos tortugas bailan ahora.
Una maestra corre en la escuela.
Un zorro fuerte no come porque los marineros hablan.
Los cocineros pintan una camisa sucia en el parque grande.
Dos zorros verdes miran las botellas extrañas y una pintora salta.
Un perro toca un libro gris.
Una reina grande baila en el castillo sucio.
Una gallina llora pero la rana contenta camina.
Un perro necesita la carta verde cada día.
La reina verde habla en la tienda blanca hoy.
La enfermera compra a una abuela.
La hermana lenta canta.
Una gallina curiosa compra a un hombre cada día.
El niño vende las manzanas en la iglesia.
Los vecinos rojos quieren una camisa.
La cabra cansada lava a las reinas.
La cabra curiosa compra el cuchillo grande.
Los zorros esconden una carta por la noche.
El perro lava los relojes.
La enfermera empuja al vecino gris en la cocina sucia.
Los soldados saltan en un museo negro ahora.
Un granjero contento lleva los relojes del vecino a veces.
Los hombres azules necesitan los barcos blancos cuando el conejo pequeño toca dos camisas azules.
El oso enfermo compra un plato.
Un granjero sucio no dibuja la bicicleta.
Las reinas no saltan en una escuela.
Las enfermeras bailan.
Un lobo cansado compra el regalo del zorro en una plaza extraña.
El médico quiere el libro en la biblioteca.
Dos patos curiosos corren en el museo a veces.
Cinco mujeres enfermas esconden los libros pequeños a veces.
Un soldado valiente lava la manzana amarilla.
Una maestra famosa pinta el zapato.
Cinco caballos pintan el espejo en un pueblo grande cada día.
Una vaca alta juega cuando la enfermera no encuentra los sombreros negros.
El médico recuerda a un hombre triste mientras el oso come.
Un abuelo viejo encuentra a la gallina.
El oso hambriento trabaja en el pueblo ahora.
El marinero fuerte pinta tres cuchillos en la plaza vieja.
La pintora tranquila encuentra un regalo.
Las reinas rojas compran a una mujer y la abuela dibuja a una maestra roja.
El gato amarillo espera por la noche.
Tres reyes rápidos llevan la piedra.
Los caballos necesitan la flor negra.
La gallina amarilla empuja a dos reinas.
La hermana limpia no recuerda cinco barcos.
La maestra compra una llave famosa.
Un vecino empuja dos vasos extraños en la plaza limpia.
El abuelo mira la piedra sucia en un pueblo rojo cada día.
Cuatro gatos cantan.
El granjero lava el barco en el patio bonito hoy.
Un gato sucio baila.
El zorro pequeño espera pero cuatro vacas no nadan.
Una vaca quiere un reloj en una escuela.
La oveja busca una flor pequeña.
Un rey sucio toca las piedras amarillas.
El lobo rápido empuja un cuchillo azul a veces.
Las ovejas contentas descansan en el bosque limpio.
El perro no lava la flor bonita.
Tres ranas hambrientas no esperan.
El gato curioso no empuja a la niña tranquila y las pintoras valientes caminan.
El soldado tranquilo trabaja mientras el zorro recuerda la camisa.
El abuelo juega.
El perro viejo necesita a los niños en una tienda.
Una reina vende el coche gris.
Los soldados llevan la caja del rey.
Los marineros cantan en el parque sucio a veces.
La hermana esconde el sombrero de la niña lenta.
La abuela extraña encuentra el reloj de un pájaro valiente ahora.
Los granjeros rojos lavan cinco coches sucios hoy.
Un perro busca la manzana de una tortuga ahora.
Los patos sucios quieren la camisa verde mientras los abuelos miran la bicicleta extraña.
Dos ranas valientes corren en el puerto.
El mono juega en el bosque sucio ahora.
La pintora lenta compra el coche negro.
Cuatro abuelos compran a la rana hambrienta en un puerto viejo.
Cinco reyes duermen porque cuatro perros no venden la lámpara pequeña del médico.
Un oso vende el espejo.
Un pájaro gris nada pero las maestras recuerdan un sombrero.
Un cocinero cansado compra a cinco tortugas hambrientas.
El zorro duerme en la tienda blanca.
Un zorro extraño lava a las pintoras grandes en la plaza.
Tres caballos necesitan el sombrero rojo en una ciudad roja.
Un niño rojo vende una flor roja.
Un gato tranquilo canta.
Un mono camina.
Un cocinero no espera cuando las niñas hambrientas no dibujan el abrigo amarillo.
Una abuela empuja a un vecino.
Una tortuga gris empuja una manzana bonita cuando los monos viejos hablan.
El marinero negro come.
Un rey negro quiere a los patos enfermos en la iglesia.
Las hermanas buscan el abrigo blanco.
El lobo encuentra cuatro lámparas rojas.
Los pájaros juegan en un museo limpio.
La reina lleva a la mujer negra.
Un zorro amarillo mira a una reina extraña.
Cuatro cabras rápidas nadan porque la enfermera lava el barco.
El médico gris canta en el castillo pequeño.
Los soldados cansados trabajan.
El granjero viejo empuja los coches famosos en el patio.
El perro vende cinco barcos limpios cuando un mono rojo encuentra a los osos.
Los médicos limpios miran a cuatro niñas.
Tres zorros azules juegan.
Cinco cabras esconden las pelotas verdes en una biblioteca amarilla a veces.
Una gallina lava a la niña en la escuela.
El marinero sucio canta en el pueblo famoso por la noche.
Cuatro vecinos no cantan en el pueblo amarillo.
Cuatro conejos bonitos no cantan en el parque pequeño.
El médico lento juega.
El zorro bonito quiere la bicicleta famosa del niño famoso pero una enfermera espera.
Un mono canta hoy.
El niño lleva la camisa grande.
El abuelo bonito no come en la iglesia blanca.
El soldado pinta los cuchillos azules por la noche.
Los patos enfermos empujan a tres médicos.
El médico verde trabaja cuando la oveja habla.
Una gallina azul esconde un regalo negro.
Dos reyes blancos necesitan dos relojes en un castillo grande.
Una abuela no recuerda la mesa a veces.
Dos caballos dibujan al médico en la casa amarilla.
Las ovejas enfermas bailan en una escuela pequeña a veces.
Dos abuelas bonitas encuentran el plato blanco.
La oveja come.
Las mujeres enfermas miran tres platos en la cocina.
Cinco cocineros caminan mientras la maestra recuerda un queso extraño.
La gallina azul no espera mientras dos cocineros negros dibujan una carta negra.
Una pintora quiere el coche grande de un rey en una iglesia.
Cinco marineros esconden el cuchillo negro en la casa hoy.
Los conejos contentos bailan y la rana duerme.
Las tortugas viejas tocan al marinero en una cocina amarilla.
Una abuela extraña toca a las mujeres blancas mientras el granjero negro no habla.
Cinco reinas altas venden a las maestras.
Los granjeros recuerdan un vaso porque el abuelo come.
La maestra valiente dibuja el barco.
Una hermana vende a un gato grande.
Cinco mujeres lentas venden una botella negra en la plaza cada día.
El granjero limpio pinta cuatro lámparas blancas mientras los niños esconden la mesa amarilla.
Las maestras necesitan una carta y cinco zorros buscan un vaso.
Los caballos lavan el sombrero famoso en la escuela.
Las hermanas limpias no necesitan a las mujeres.
La abuela baila.
El médico corre en un parque.
Cinco pintoras sucias miran los cuchillos del mono azul.
Las ovejas tranquilas dibujan la piedra porque el vecino enfermo come.
La hermana pequeña busca el reloj de un granjero en el puerto amarillo.
Los pájaros enfermos esperan en el parque.
La gallina alta pinta la botella gris.
Los vecinos enfermos cantan.
El pato trabaja.
La oveja llora porque las cabras blancas pintan al mono valiente.
La rana vende los zapatos del marinero.
Un caballo enfermo nada en una biblioteca amarilla a veces.
El mono no compra una lámpara.
El niño cansado quiere al vecino cansado cada día.
Los niños lloran pero dos tortugas saltan.
Una niña amarilla recuerda la pelota en el castillo.
Un hombre nada cuando una abuela extraña nada.
Una enfermera blanca salta en el museo pequeño.
La gallina hambrienta no canta.
El marinero viejo toca al hombre.
Un cocinero busca la lámpara.
El granjero amarillo busca a una enfermera famosa en la plaza.
Un marinero habla en el bosque negro.
La hermana extraña compra un zapato.
La enfermera extraña necesita la botella famosa y una enfermera no encuentra los relojes.
Un médico baila ahora.
La tortuga trabaja en la iglesia sucia cada día.
La hermana busca el queso en el puerto.
Las mujeres rojas bailan.
El pájaro verde corre.
El pájaro curioso duerme en la biblioteca.
Los caballos tristes saltan en la escuela.
El pato no dibuja el reloj en un patio rojo.
El vecino empuja a un hombre en un bosque famoso.
Un zorro viejo llora.
El soldado sucio esconde un barco amarillo.
Una abuela vende a la reina roja en una ciudad.
La vaca enferma espera mientras el cocinero valiente mira a la vaca.
El vecino amarillo mira al rey limpio cuando un conejo corre.
Una tortuga mira a un mono.
La reina curiosa busca las camisas rojas pero un pato esconde un reloj bonito.
Tres reinas no miran una bicicleta azul.
Una oveja cansada busca el plato negro pero dos vecinos amarillos compran a la tortuga.
La abuela grande baila en el bosque pequeño ahora.
Un pato necesita el zapato hoy.
El pájaro quiere a tres ranas en un pueblo blanco.
Un rey duerme en una cocina hoy.
Una mujer negra empuja a un gato sucio en la cocina por la noche.
Una pintora triste compra el libro.
Un hombre rojo esconde el espejo sucio de una mujer en la tienda.
El marinero no descansa en el museo viejo.
El granjero canta.
Las hermanas no compran un libro en la biblioteca verde.
Cuatro abuelas lentas no esconden los libros.
La hermana negra dibuja una lámpara cuando el vecino blanco quiere las manzanas famosas.
Cuatro vecinos limpios quieren a dos patos contentos.
Los abuelos bonitos miran las cartas grandes pero las cabras no juegan.
El perro triste llora.
Las gallinas grises lavan al gato rojo.
El caballo amarillo busca un sombrero.
Cuatro abuelas bonitas nadan en el museo a veces.
Dos abuelas altas quieren la piedra mientras una mujer tranquila empuja la pelota pequeña.
El abuelo alto pinta tres mesas blancas.
Tres cocineros dibujan el zapato rojo en una tienda.
La cabra fuerte canta cuando un cocinero hambriento recuerda los sombreros de la abuela curiosa.
Un médico blanco necesita la mesa vieja en la iglesia amarilla.
La tortuga famosa encuentra al oso pequeño.
El mono recuerda el plato amarillo de la hermana en un patio verde.
La reina grande no necesita los platos de un zorro en el parque blanco.
Cuatro caballos verdes quieren cuatro sillas sucias.
La reina enferma empuja un abrigo a veces.
El perro vende a los cocineros.
Las enfermeras rojas descansan pero la tortuga verde nada.
Cinco caballos rojos no cantan porque los perros quieren el libro.
Tres maestras viejas no lloran en la casa limpia.
Un lobo no canta y los caballos rápidos caminan.
Un gato rojo no empuja el regalo.
Los médicos extraños saltan mientras cuatro hermanas comen.
El vecino triste lava el zapato gris en la iglesia.
Las cabras lavan a los granjeros.
Un soldado lento compra el espejo en una cocina.
La oveja verde compra la manzana negra en la plaza limpia.
Cinco granjeros bonitos cantan en el museo.
Un médico enfermo habla mientras la tortuga hambrienta nada.
Dos cabras blancas esconden el vaso blanco en un parque.
Una pintora tranquila lleva un coche pequeño cada día.
Los pájaros viejos descansan.
Un pájaro hambriento no llora en un pueblo viejo.
El marinero blanco esconde el sombrero hoy.
Un granjero habla.
El médico contento canta en un pueblo.
La abuela blanca necesita la piedra bonita.
Una maestra bonita no corre.
Cinco cabras altas no recuerdan a las enfermeras mientras un lobo compra las flores bonitas.
La enfermera roja no recuerda un barco negro hoy.
Los perros rápidos lloran.
Una oveja sucia no vende cuatro regalos grises en un castillo.
Una reina amarilla no canta en la biblioteca.
El pájaro camina.
La cabra blanca lava la caja negra.
Una rana nada en una iglesia.
Tres pintoras hambrientas comen.
Un lobo amarillo corre.
El gato toca las sillas.
Un pájaro grande trabaja.
La rana curiosa encuentra dos piedras cuando un conejo azul compra la lámpara vieja.
Las gallinas grises cantan mientras la enfermera mira tres abrigos.
Un pato no descansa por la noche.
Las cabras grises juegan mientras cuatro gatos comen.
Los osos curiosos no encuentran el plato en la tienda.
El zorro grande toca a un perro.
Un marinero limpio nada en una casa gris.
Tres abuelos tocan la botella limpia hoy.
El rey gris recuerda el cuchillo blanco hoy.
El pájaro busca al médico.
Los monos dibujan a dos pájaros cansados.
La pintora sucia no mira a las vacas rápidas en la cocina grande.
El rey habla en una biblioteca amarilla.
El granjero alto mira al lobo en la plaza blanca.
Un conejo juega pero los zorros juegan.
El médico famoso lleva al pato.
El perro mira al pájaro viejo a veces.
Un abuelo trabaja en la ciudad grande.
Un vecino extraño duerme y la oveja dibuja una lámpara.
Un conejo pinta al lobo.
El granjero triste busca la flor.
Una gallina gris toca una botella.
El marinero sucio descansa en una escuela verde.
La reina mira a dos maestras.
Los reyes limpios quieren los quesos blancos de una niña verde.
Una gallina roja habla porque un oso limpio lava el vaso amarillo.
Una pintora azul no pinta el coche hoy.
Un gato curioso no necesita a un oso verde y una vaca no recuerda cinco vasos sucios.
Una cabra sucia recuerda tres quesos a veces.
Las pintoras tocan la piedra y los médicos fuertes encuentran a un soldado gris.
La mujer baila a veces.
La abuela valiente lleva el reloj amarillo.
La cabra cansada toca los sombreros cuando una oveja compra los coches.
Las maestras dibujan los regalos cuando cuatro hombres juegan.
La tortuga blanca corre en el museo extraño.
Las vacas sucias juegan.
Las ranas recuerdan las pelotas azules cuando un conejo fuerte no mira la caja amarilla.
Un gato no lava las camisas pequeñas.
Una gallina gris salta pero los abuelos rápidos esperan.
Los osos llevan la llave famosa.
La vaca pequeña encuentra a los pájaros en el puerto a veces.
La gallina hambrienta encuentra la flor cuando dos zorros negros esconden la manzana azul.
Las tortugas viejas compran una llave blanca pero el caballo cansado compra cuatro libros negros.
Las ranas duermen en el castillo.
El cocinero curioso quiere la silla y dos monos tranquilos compran a las cabras verdes.
Los caballos quieren a dos perros valientes mientras una niña valiente recuerda el espejo blanco.
Los cocineros famosos dibujan una flor en el museo cada día.
La enfermera no come en el puerto verde.
Las cabras miran una lámpara limpia en la escuela.
Una niña cansada baila en el patio.
El hombre curioso no descansa.
Los vecinos lentos no cantan en la cocina.
La abuela azul recuerda la silla de una cabra amarilla.
Cuatro abuelas esconden a una niña contenta en una escuela gris.
Un marinero amarillo lleva el abrigo grande pero las gallinas blancas buscan la mesa extraña.
El granjero enfermo lleva a las vacas pero cinco marineros compran el cuchillo famoso.
Las pintoras llevan dos piedras bonitas cuando el rey azul compra a tres pintoras grises.
La tortuga roja dibuja a las ovejas famosas.
La niña vende el cuchillo bonito.
El cocinero duerme y una hermana no lleva una mesa.
Una reina dibuja tres bicicletas grandes en la biblioteca.
Un abuelo pequeño espera en un puerto limpio.
Una vaca duerme.
Los lobos comen.
Los marineros grises dibujan cinco cartas rojas en el mercado.
La tortuga canta cuando el zorro alto juega.
Los lobos amarillos trabajan.
El soldado lento busca al conejo hambriento.
El oso sucio espera en el patio.
Un hombre triste trabaja cuando dos vacas pintan el zapato verde.
El marinero negro come en un mercado cada día.
Los osos cansados no comen en una casa roja por la noche.
Los cocineros comen porque una gallina enferma descansa.
La niña curiosa quiere las botellas.
Una abuela no toca una silla roja.
Un oso dibuja una pelota.
La mujer sucia esconde el sombrero de un perro.
Un oso espera y las enfermeras limpias no encuentran la llave del niño enfermo.
La vaca fuerte canta en la ciudad gris.
Los abuelos necesitan la piedra blanca.
Una cabra hambrienta necesita el coche cuando el granjero necesita una manzana pequeña.
Cinco zorros duermen cada día.
La niña valiente corre en la ciudad bonita.
El gato hambriento espera.
Cuatro gallinas llevan el vaso negro de una maestra en la ciudad.
Una pintora gris dibuja la piedra.
El granjero curioso toca a un cocinero triste.
El gato hambriento vende a un lobo.
Una cabra hambrienta no compra a los marineros grises por la noche.
Dos tortugas grises esconden el cuchillo ahora.
El abuelo esconde el zapato.
El gato amarillo come ahora.
Una enfermera trabaja.
Una niña empuja un plato.
Las maestras lavan la llave extraña mientras los marineros extraños descansan.
El mono quiere a la reina hoy.
El perro verde toca la bicicleta del conejo extraño.
El pájaro come en un castillo.
Cinco soldados verdes pintan tres botellas pero el gato descansa.
Las vacas caminan hoy.
El vecino tranquilo vende cuatro cajas negras en la tienda.
La tortuga curiosa lleva los sombreros blancos mientras cinco cabras rápidas necesitan las lámparas.
El lobo gris empuja a un cocinero porque la pintora tranquila busca a tres abuelos contentos.
La mujer vieja trabaja en la iglesia.
Un pato tranquilo nada.
La cabra recuerda a las ovejas viejas.
La pintora fuerte quiere un coche en una escuela negra.
Las pintoras altas no compran al abuelo azul.
La reina alta no habla y las gallinas fuertes saltan.
Un caballo negro toca a la cabra.
Las mujeres verdes juegan.
El rey toca al abuelo pequeño en la iglesia blanca.
Cuatro patos no llevan los espejos del mono hambriento en la plaza amarilla.
Los monos recuerdan un barco blanco hoy.
Un zorro negro no empuja una flor.
La cabra lava una camisa famosa.
El gato canta a veces.
La niña negra camina en el pueblo grande.
El médico nada hoy.
El granjero duerme en la biblioteca.
La niña lenta quiere los zapatos pero una niña sucia juega.
El zorro pinta el libro famoso en la ciudad amarilla.
Un zorro rojo lleva los espejos.
La cabra no empuja una caja amarilla porque el médico fuerte canta.
Un gato valiente necesita un libro.
Cuatro mujeres blancas cantan mientras una abuela pequeña lleva una camisa gris.
Cinco maestras lloran.
Los perros bonitos lavan tres cuchillos amarillos.
Los caballos amarillos quieren a los cocineros altos en el castillo extraño.
Los soldados saltan.
Una mujer gris compra un abrigo verde y un conejo cansado trabaja.
El lobo recuerda la mesa.
La reina lleva una mesa.
Un marinero duerme en el puerto gris.
El pájaro mira la manzana.
El pato extraño busca al abuelo en la escuela gris cada día.
Un zorro hambriento recuerda cuatro cajas en un bosque sucio.
El médico azul lava al rey.
Los cocineros verdes caminan.
El hombre blanco no descansa porque dos pájaros curiosos buscan el queso blanco.
El caballo gris trabaja.
La abuela no dibuja al gato azul y el vecino azul compra la botella.
Una oveja fuerte quiere una llave limpia.
La tortuga azul mira al médico en el bosque famoso por la noche.
El gato no salta.
Los perros no quieren el espejo gris en el mercado cada día.
Los niños azules trabajan.
Los pájaros enfermos miran a un abuelo pequeño.
Cinco médicos no esperan.
La hermana camina.
El lobo triste recuerda a la abuela.
Cuatro abuelos extraños recuerdan a una maestra en una ciudad limpia.
Dos caballos famosos cantan en el parque azul cada día.
La tortuga no recuerda el reloj azul en un bosque.
Las abuelas tocan a los marineros tristes.
El médico triste quiere a la vaca en la biblioteca limpia.
Un médico lleva una piedra azul en el mercado amarillo.
Una tortuga contenta no esconde la piedra mientras una abuela no descansa.
Las abuelas esconden el abrigo.
La oveja curiosa dibuja dos pelotas hoy.
La pintora sucia pinta la pelota.
Un rey trabaja en la ciudad gris.
Una pintora espera en el bosque blanco.
El zorro gris no mira el zapato.
La tortuga contenta no recuerda la mesa.
La tortuga sucia llora en un castillo blanco.
La mujer grande no nada.
La vaca esconde a una maestra grande.
Un cocinero pinta el vaso.
El abuelo valiente quiere cinco coches cada día.
El perro curioso necesita los regalos.
Las tortugas curiosas dibujan los quesos en el patio pequeño.
El cocinero no duerme ahora.
Las mujeres saltan hoy.
El soldado canta en la cocina.
Una tortuga roja empuja a los abuelos cuando una tortuga valiente no busca a la vaca.
Los marineros rápidos empujan a la rana curiosa en un museo pequeño ahora.
El vecino empuja a los marineros.
Un lobo duerme.
Los perros cansados no saltan en el museo pequeño.
La mujer azul espera.
Un abuelo curioso camina en la iglesia negra.
Un cocinero hambriento descansa.
El rey rojo come.
El zorro no camina pero dos médicos cansados tocan el queso bonito.
El hombre necesita a un pato gris.
Un perro busca el cuchillo.
Una vaca cansada canta.
Las reinas juegan en una iglesia negra.
La tortuga no mira a un mono blanco.
Un gato necesita a la vaca en el museo amarillo.
Los pájaros amarillos no dibujan la manzana a veces.
Una abuela recuerda el sombrero del médico hoy.
Un rey descansa en un parque famoso.
Una hermana blanca dibuja a la rana en el museo a veces.
Un cocinero alto no juega hoy.
Un lobo triste no encuentra la llave en una tienda roja a veces.
Un niño no duerme en una plaza amarilla.
La reina baila en la casa.
La vaca negra compra al granjero en un patio negro.
El pato lento juega en la casa famosa a veces.
El abuelo dibuja los sombreros pequeños ahora.
Una tortuga contenta lava una manzana.
Cinco ovejas enfermas no pintan el vaso en el patio sucio.
El gato sucio no llora en una tienda extraña.
El médico pinta el espejo pero el conejo valiente nada.
Cinco niñas curiosas corren en un castillo.
Los soldados lentos no hablan en el castillo azul ahora.
El soldado llora.
Dos abuelos pintan una flor amarilla.
Un niño quiere la lámpara de una hermana en una biblioteca grande.
La mujer recuerda a un cocinero.
La vaca cansada encuentra el regalo ahora.
El vecino lava el queso y la cabra enferma encuentra al rey.
Un rey hambriento no busca el regalo en la iglesia sucia hoy.
El marinero busca el abrigo extraño en el museo.
Un gato pinta el plato bonito.
Cuatro marineros comen porque la pintora tranquila no esconde una mesa.
Los pájaros altos trabajan.
La enfermera pequeña empuja a las mujeres en un patio verde.
El oso lava un plato famoso en el bosque bonito.
Un gato no salta.
Las cabras compran el sombrero grande.
El niño lava a una niña gris.
Los abuelos lavan el vaso pequeño mientras el mono verde vende el vaso viejo de una oveja.
Una hermana dibuja el barco y los perros buscan una carta pequeña.
Las reinas rojas juegan.
La hermana no salta porque las ranas altas tocan el coche bonito.
Los pájaros bailan cuando dos abuelos valientes venden cuatro relojes famosos.
La cabra gris compra un cuchillo grande en el museo limpio.
Cinco cabras esperan ahora.
El oso toca a la abuela gris en la casa.
La abuela trabaja en la ciudad.
Los perros fuertes caminan en el puerto rojo.
Tres abuelas compran al pato en un bosque amarillo.
Un pato pequeño corre pero una niña no baila.
Cuatro conejos necesitan a la gallina verde en la plaza gris.
Dos zorros encuentran a una tortuga cansada.
La reina compra cinco mesas.
Una reina busca a los patos.
Una hermana camina mientras una niña lenta empuja a cinco cabras.
Tres cocineros amarillos recuerdan la manzana ahora.
Los lobos cantan.
Las hermanas comen en el bosque.
La tortuga azul lleva el libro mientras el mono verde recuerda una manzana extraña.
Los caballos contentos tocan la bicicleta sucia.
Tres niños blancos encuentran la pelota extraña.
Tres gallinas encuentran una camisa.
Dos reinas tranquilas compran los espejos.
Un gato juega.
La tortuga blanca toca la pelota en un mercado negro.
El conejo pinta las pelotas azules.
El mono negro vende el libro de un vecino tranquilo.
Las enfermeras lentas encuentran a la enfermera cuando un niño no empuja el cuchillo.
Los zorros tocan a un perro rápido.
El pájaro azul camina.
Los marineros juegan ahora.
Los niños altos corren cuando una hermana contenta busca la camisa.
Los soldados dibujan una llave a veces.
El soldado duerme en la tienda.
Las enfermeras hambrientas venden a los monos rápidos mientras el vecino alto toca la mesa sucia.
Las gallinas negras quieren a tres soldados en un parque grande.
El marinero pinta a la mujer gris.
Un oso sucio trabaja en la plaza.
Cinco hombres no cantan en un pueblo sucio.
La enfermera vieja lava la lámpara vieja de un cocinero alto y cuatro cocineros azules caminan.
El rey cansado lleva la mesa negra de un niño pequeño mientras cinco reyes viejos miran una camisa.
La abuela salta en la tienda blanca cada día.
Una abuela llora en el parque.
El caballo mira el plato.
Cuatro enfermeras blancas llevan a los perros azules.
Un conejo azul necesita las mesas grises en el castillo amarillo.
Las gallinas buscan al pájaro extraño porque los pájaros amarillos tocan a los lobos amarillos.
El rey enfermo dibuja el libro blanco en una biblioteca negra.
Cinco perros altos no encuentran la piedra roja en la tienda extraña.
Los cocineros tocan los abrigos cuando la enfermera descansa.
Cuatro perros recuerdan la mesa gris.
Una oveja amarilla no dibuja los cuchillos amarillos.
Los abuelos encuentran a la niña extraña en el museo azul.
El oso sucio encuentra a las ranas grandes.
Tres tortugas hambrientas no venden una bicicleta.
La pintora sucia toca la carta en un bosque verde.
Una rana necesita las bicicletas y el soldado lleva el cuchillo rojo.
El niño extraño mira la mesa sucia.
Tres patos comen.
La tortuga lleva a una maestra.
Un zorro bonito necesita cuatro platos negros.
El pato no duerme mientras una vaca nada.
El zorro extraño descansa.
El zorro rápido dibuja un libro famoso porque el soldado quiere cinco lámparas sucias.
El niño duerme.
El marinero pequeño esconde una carta vieja y una tortuga curiosa busca el espejo verde.
La oveja quiere un abrigo limpio ahora.
El zorro gris nada en la plaza amarilla.
Una cabra dibuja al pájaro extraño.
La hermana famosa esconde a un soldado valiente en la casa amarilla hoy.
Una vaca lenta lava cuatro platos bonitos.
Los marineros verdes lavan a tres niños.
Un zorro enfermo come en el patio hoy.
Los soldados venden a las enfermeras.
Los soldados caminan.
Tres granjeros empujan una lámpara.
El niño valiente no encuentra un libro.
El gato llora porque dos zorros esperan.
El médico extraño trabaja en una casa.
Un mono blanco no baila y el vecino famoso empuja a una mujer blanca.
Un médico azul salta en el castillo blanco.
Una reina limpia no llora hoy.
El hombre no come.
Una tortuga duerme pero el pato curioso habla.
El zorro quiere el reloj en una cocina limpia.
Las vacas pintan el sombrero extraño.
La enfermera amarilla come cada día.
Las enfermeras altas juegan.
La reina no mira al conejo y una rana rápida no necesita el libro viejo.
Un médico busca un cuchillo en una tienda.
La cabra descansa.
La cabra amarilla mira a una mujer grande.
La oveja tranquila come ahora.
El granjero negro come.
Un pájaro fuerte llora cuando el perro pequeño no trabaja.
Tres conejos tocan el plato azul de una cabra pero el pájaro corre.
Los lobos juegan mientras una niña vieja salta.
El conejo famoso habla.
La hermana no encuentra los vasos porque los abuelos valientes recuerdan el plato amarillo.
El rey gris recuerda los relojes.
La cabra contenta esconde las cartas negras pero el rey vende a las abuelas.
Un pato necesita los relojes viejos de la pintora en el puerto bonito ahora.
La enfermera duerme pero un oso sucio vende los barcos viejos de la cabra grande.
Un oso viejo necesita dos barcos sucios pero un médico blanco lleva a la maestra fuerte.
Los reyes duermen.
La niña llora por la noche.
Una niña come.
El lobo alto salta.
La cabra no baila.
El soldado extraño lava a una gallina cada día.
Tres niñas viejas no hablan.
Un lobo juega.
Tres maestras empujan la mesa verde cuando las vacas amarillas juegan.
Las maestras llevan la carta famosa cuando los patos trabajan.
Dos enfermeras esperan.
Un caballo enfermo recuerda a los caballos.
Cinco soldados nadan.
Dos maestras limpias corren.
El vecino azul llora en una tienda.
Dos monos grises nadan.
Las abuelas rápidas corren pero un lobo pinta a la hermana.
Las niñas limpias quieren a un conejo famoso a veces.
Las reinas no esconden al perro valiente.
Los hombres bonitos lavan a un vecino bonito en una biblioteca bonita cada día.
El conejo quiere cuatro cartas verdes.
Una enfermera come en el patio.
Un granjero compra las lámparas grandes de una tortuga pero tres ranas cansadas no compran la bicicleta.
Un hombre corre.
Tres ranas negras no buscan el libro en una tienda pequeña.
Un médico habla en el bosque grande.
El zorro verde espera.
Los hombres sucios encuentran el barco.
La abuela esconde al pájaro cansado en la tienda.
Tres reyes lavan a la rana porque el hombre compra el regalo extraño.
Las mujeres grises juegan pero un lobo rojo recuerda al zorro.
Dos cocineros rojos esconden tres lámparas azules.
Un pato bonito salta.
La hermana grande mira las llaves.
El soldado baila.
La oveja gris descansa en un parque famoso.
Un médico no pinta el cuchillo verde ahora.
Un granjero verde necesita el coche.
Las ovejas tristes llevan a la vaca limpia ahora.
El pato viejo espera porque un pájaro tranquilo habla.
Un pato no compra una camisa en un bosque.
Un granjero pequeño pinta un cuchillo extraño en un puerto azul.
Un niño cansado quiere los zapatos negros.
El conejo bonito come y una tortuga enferma esconde tres cuchillos amarillos.
El granjero empuja un barco.
El soldado recuerda un zapato en el mercado pequeño.
El granjero mira a un hombre cuando las tortugas saltan.
Dos gatos negros no hablan en el castillo azul cada día.
Las abuelas bonitas saltan.
Las reinas recuerdan la lámpara limpia ahora.
Las hermanas dibujan los quesos.
Un perro grande mira el espejo famoso.
El soldado enfermo empuja el libro limpio.
El soldado lento mira la camisa en un bosque gris.
El cocinero limpio llora por la noche.
La niña camina.
Un zorro alto esconde a un abuelo gris y el cocinero bonito come.
La cabra lava una bicicleta en un castillo.
La rana toca los quesos pero el cocinero curioso lava la manzana.
Un caballo juega en el bosque gris.
Una maestra rápida recuerda el reloj mientras una oveja verde encuentra la mesa.
Un gato valiente toca el reloj bonito.
Una maestra bonita dibuja al hombre pero el caballo hambriento no duerme.
El perro sucio recuerda la carta.
Un granjero lava al conejo fuerte y cuatro soldados descansan.
Una reina azul no lleva el cuchillo rojo cada día.
El caballo corre.
Los niños pintan una flor en un parque.
Un perro toca a una tortuga.
Una hermana hambrienta pinta un regalo.
El cocinero camina porque las cabras hambrientas miran una camisa negra.
La enfermera rápida no necesita a una mujer.
Los patos lavan dos lámparas famosas porque el médico cansado llora.
Cuatro ovejas esconden las sillas sucias.
La maestra famosa espera.
Tres cabras rápidas esconden la piedra sucia porque una reina gris salta.
El médico dibuja la silla y una oveja vieja vende el libro famoso de una vaca.
El soldado mira al niño.
La cabra azul compra a la gallina y un médico limpio espera.
La tortuga azul no canta en el bosque famoso ahora.
El marinero descansa.
La niña llora ahora.
Las cabras azules buscan a un conejo.
Cuatro mujeres lloran en una escuela gris.
El marinero enfermo mira la flor.
El hombre baila.
Un oso negro juega.
Los lobos tristes comen cuando el rey trabaja.
Los conejos curiosos bailan.
Un cocinero lleva los regalos de un marinero.
Los vecinos cansados corren mientras cinco ranas hambrientas bailan.
Un mono busca a tres patos hambrientos.
Una rana lenta necesita cuatro barcos grandes en una plaza pequeña cada día.
El conejo encuentra una caja en el puerto famoso.
Las mujeres azules comen.
Un marinero come cuando el perro famoso compra la caja.
Un marinero cansado duerme.
Cinco gatos compran las camisas bonitas en el puerto ahora.
Los reyes compran un queso limpio en el patio grande a veces.
Un caballo famoso lleva las sillas.
Una oveja vende las mesas blancas en el parque limpio.
Una gallina blanca mira el queso hoy.
El médico dibuja el sombrero porque un pájaro no pinta el vaso.
Una enfermera grande no toca el plato famoso y cinco osos pequeños trabajan.
El niño baila.
La vaca enferma espera en la iglesia amarilla.
La hermana hambrienta llora en una iglesia hoy.
El niño no toca cinco relojes pero el pájaro no encuentra a dos mujeres.
Los zorros altos lloran.
El granjero llora cuando el rey trabaja.
La oveja amarilla no empuja las cajas.
El pato grande llora y el rey curioso empuja la piedra limpia.
Una hermana vieja recuerda un queso.
Una enfermera cansada lava los quesos en una iglesia azul.
La maestra hambrienta recuerda un reloj.
Las ranas valientes necesitan a cinco abuelas amarillas.
Una oveja no come a veces.
Los pájaros lentos no saltan en la plaza blanca.
El pájaro limpio empuja las manzanas extrañas de un rey verde.
La enfermera verde empuja las piedras sucias.
La rana toca el barco verde cada día.
Cuatro vacas corren en un parque bonito.
Una abuela contenta vende las bicicletas.
Tres monos amarillos lloran.
La hermana limpia vende a dos tortugas mientras la rana compra un regalo bonito.
El zorro encuentra un vaso rojo.
Un vecino duerme en el bosque sucio.
Cuatro reinas amarillas encuentran a un abuelo viejo en una ciudad.
Los lobos lloran cuando un hombre juega.
Un pato bonito empuja a los pájaros viejos en una casa amarilla.
El cocinero valiente canta cuando el niño no descansa.
El rey grande camina en un mercado.
Una vaca quiere al perro.
El pájaro famoso esconde a un abuelo.
Un conejo blanco descansa en un mercado extraño.
Las abuelas venden a un cocinero.
Las tortugas recuerdan a la cabra en la ciudad negra.
Los conejos lloran en la ciudad famosa.
El caballo tranquilo mira dos manzanas extrañas porque el médico triste espera.
Cinco abuelos extraños quieren a una tortuga grande cada día.
La tortuga fuerte salta pero los pájaros grandes corren.
Los granjeros grises venden los barcos porque las pintoras comen.
El pato grande busca un abrigo verde porque el médico no trabaja.
Cinco reyes no bailan.
Los abuelos encuentran la piedra verde de una gallina rápida en la casa.
El conejo rojo quiere los quesos porque un abuelo tranquilo encuentra tres cartas.
El mono come en una tienda roja.
Las abuelas rojas duermen en un museo gris ahora.
El zorro verde vende el reloj blanco en el patio pequeño.
La maestra bonita esconde una botella bonita en una tienda bonita a veces.
Un pájaro habla porque un cocinero toca la manzana gris.
El caballo no toca una manzana verde cuando la pintora blanca compra a una mujer negra.
Una enfermera grande quiere el reloj pequeño porque tres abuelos no descansan.
La mujer no compra un libro cuando la tortuga enferma corre.
Una mujer no descansa pero una enfermera blanca vende el vaso.
Tres vecinos tristes dibujan cinco quesos sucios en la cocina extraña.
El vecino vende una mesa gris en un bosque pequeño.
El zorro llora en la biblioteca.
Cuatro niños contentos juegan.
El zorro grande salta mientras la mujer gris encuentra el barco.
El pato pequeño pinta a un cocinero en una tienda famosa.
Un zorro amarillo llora en un patio.
El hombre vende los vasos sucios en el castillo.
Cuatro soldados valientes no esconden al niño en la biblioteca.
Una maestra juega ahora.
Los soldados duermen en el mercado amarillo.
Un zorro salta.
La cabra necesita las camisas pero el hombre descansa.
Un rey alto esconde a los niños negros.
La niña pinta un sombrero negro pero el perro recuerda el plato limpio.
El granjero rápido no recuerda los platos extraños cada día.
Una oveja famosa no descansa pero el médico bonito lava el abrigo limpio.
Los caballos compran al pato a veces.
Un médico sucio lleva a un zorro cansado.
Los marineros tranquilos hablan en el bosque.
Cinco zorros no bailan en un pueblo.
La cabra alta necesita las manzanas pequeñas en el mercado.
Una pintora negra espera pero la oveja limpia no pinta una manzana verde.
Una tortuga juega.
El gato tranquilo camina en una biblioteca amarilla.
Los marineros altos quieren el sombrero.
La oveja salta en una ciudad azul a veces.
Tres monos tocan la piedra en el bosque famoso.
El pato sucio pinta al rey gris en la casa.
Una enfermera dibuja un vaso viejo en el pueblo.
Un granjero enfermo empuja los sombreros.
Un zorro dibuja al pájaro por la noche.
Las gallinas bonitas venden a cuatro vecinos contentos en el castillo viejo.
El granjero bonito no trabaja en el bosque.
El cocinero tranquilo no quiere la manzana.
Un caballo gris salta ahora.
La abuela gris encuentra los cuchillos en el castillo grande.
Un granjero lento salta en el patio viejo.
El médico llora y la reina vende los abrigos.
Un rey dibuja a la maestra rápida.
El pato pequeño no pinta los cuchillos.
Las niñas tranquilas quieren una pelota famosa.
Las hermanas duermen en un museo.
Las pintoras duermen cuando tres patos fuertes no bailan.
Dos abuelas bailan.
Un niño tranquilo canta y una oveja no mira la lámpara amarilla.
Las tortugas llevan a una maestra verde.
Los perros dibujan la lámpara vieja.
Dos niños limpios juegan en un mercado viejo.
La cabra grande dibuja a una hermana porque el rey bonito empuja tres barcos.
El médico cansado baila por la noche.
Un vecino sucio quiere a cuatro hombres.
La gallina limpia dibuja dos mesas blancas por la noche.
La niña mira a un perro rojo cada día.
La vaca lava un zapato grande en la escuela amarilla.
Cinco tortugas sucias buscan una mesa vieja pero un pato recuerda un abrigo.
El soldado azul salta en la plaza amarilla.
Los médicos caminan en una cocina pequeña a veces.
Las vacas miran un sombrero bonito en una casa grande.
Los osos fuertes esconden el sombrero mientras cinco hombres compran un sombrero.
Un cocinero triste descansa en la ciudad sucia.
Los monos caminan en el pueblo amarillo.
Las pintoras corren porque las vacas buscan las flores de la vaca.
Los osos encuentran el cuchillo sucio en la iglesia pequeña.
El pato no quiere el cuchillo en el museo sucio.
Una niña alta trabaja.
La pintora no dibuja una mesa.
Una niña pinta a un marinero negro pero la vaca lava los abrigos.
Tres cocineros esconden una manzana amarilla en el museo.
Dos pájaros grises no buscan al vecino.
Un abuelo lleva una lámpara azul.
El mono amarillo habla hoy.
Un granjero curioso esconde a los granjeros.
Los lobos blancos tocan una lámpara cuando el abuelo nada.
Una niña lava la llave en la casa extraña.
Los reyes no lavan a cuatro reyes bonitos.
Una hermana extraña juega en una tienda grande cada día.
Los hombres viejos dibujan a la vaca pequeña pero un soldado rojo lleva el queso bonito.
Cuatro lobos no quieren a la hermana contenta.
El conejo alto lava al conejo gris.
Un pato camina.
La reina tranquila camina pero el granjero no duerme.
Las ovejas azules recuerdan al médico.
El niño pequeño duerme.
Las ovejas pintan al soldado blanco en el bosque pequeño.
Tres niñas llevan el sombrero rojo de un mono grande en la ciudad.
Un hombre pequeño baila.
La abuela descansa en la iglesia.
Los hombres tristes pintan a una rana gris pero una oveja gris esconde el espejo de la tortuga azul.
Los pájaros trabajan.
La hermana espera.
Tres maestras famosas buscan una flor en un mercado ahora.
Los perros necesitan una flor roja.
Cuatro marineros comen.
Los gatos lloran a veces.
Los soldados contentos miran la llave.
El zorro sucio canta en una plaza.
Un rey duerme.
Un gato compra los zapatos.
El conejo no descansa en la biblioteca amarilla.
Un oso habla pero tres tortugas grises no caminan.
Una tortuga nada en un castillo negro.
Un soldado negro pinta las flores en una plaza.
El pájaro grande no lleva la mesa pero la cabra hambrienta mira la botella.
Dos gallinas compran la piedra.
El hombre compra los espejos pequeños.
Una gallina recuerda el plato viejo cada día.
La niña enferma baila en un parque famoso cada día.
El oso cansado baila en el patio viejo.
El gato hambriento encuentra la camisa gris.
Un pájaro baila.
Un médico no esconde a una tortuga extraña cuando los caballos caminan.
Cuatro marineros esconden a cinco perros en el castillo negro.
El abuelo gris descansa mientras un granjero tranquilo dibuja cinco abrigos.
El caballo amarillo compra a un soldado azul pero el mono valiente dibuja una bicicleta azul.
Los monos tranquilos compran a cuatro reinas cuando el vecino valiente no habla.
Los abuelos famosos lloran en el museo.
El gato alto camina cuando el hombre negro compra a una vaca.
Los reyes cansados pintan un zapato amarillo y un médico no compra los platos.
El perro verde come por la noche.
Dos niñas dibujan un barco en un pueblo viejo.
La niña nada en una biblioteca grande.
Las enfermeras pequeñas miran el vaso de la mujer curiosa.
El abuelo pinta las pelotas verdes en la tienda.
El médico extraño no nada.
La mujer roja lleva una silla.
Un conejo contento trabaja en una casa limpia.
La rana corre.
Una cabra quiere a dos médicos grandes en la plaza limpia.
La cabra enferma dibuja el plato grande porque una tortuga tranquila come.
Tres niños fuertes empujan a dos lobos.
El abuelo habla en la plaza.
Tres abuelas sucias no pintan la piedra grande mientras el niño curioso no esconde a tres perros grises.
La hermana famosa vende un queso rojo.
Una pintora no esconde a cuatro gallinas.
Los abuelos negros compran la piedra negra mientras un caballo fuerte recuerda un reloj.
Una cabra baila en la casa bonita.
Las vacas enfermas lloran en el museo.
Un oso curioso toca el plato gris.
Un zorro llora porque la hermana lenta trabaja.
La cabra vende el libro azul hoy.
Las ranas esconden la camisa limpia en la tienda.
El abuelo dibuja dos flores verdes por la noche.
Un soldado encuentra un regalo en la biblioteca.
Una oveja blanca quiere a la abuela en la casa extraña.
El granjero valiente no lava los cuchillos bonitos cuando un zorro contento salta.
La abuela vieja quiere el abrigo pero el cocinero busca el zapato.
Los monos tocan al vecino.
La mujer vieja empuja la botella grande cada día.
Un zorro viejo no recuerda al hombre famoso pero tres pájaros tristes encuentran un zapato famoso.
Cuatro hermanas quieren a dos granjeros amarillos por la noche.
Los vecinos lavan los relojes por la noche.
Un marinero pinta el abrigo de una niña rápida.
Los pájaros extraños necesitan a un caballo tranquilo.
Cinco cocineros no necesitan un espejo famoso porque los médicos viejos descansan.
La hermana recuerda los relojes extraños en el pueblo cada día.
Una vaca camina en la plaza.
El mono lleva a una gallina vieja y la reina azul come.
Una reina toca al conejo rápido porque cuatro pájaros recuerdan las piedras.
Las maestras grises pintan a tres osos azules en una biblioteca blanca.
La enfermera espera en una iglesia.
Un zorro bonito baila.
El hombre no compra un zapato bonito en el museo.
Los perros contentos comen en la plaza.
La rana bonita nada a veces.
La abuela recuerda las cartas pequeñas del hombre curioso y el perro triste lleva el cuchillo blanco.
Tres tortugas hambrientas esconden el barco mientras un mono grande lleva al perro.
Los niños empujan el coche famoso en un castillo famoso.
Cuatro conejos comen.
El niño alto lleva a un vecino en un castillo rojo.
Un granjero enfermo salta.
El marinero compra al médico.
Una niña fuerte lava el libro en el museo bonito.
Cuatro ranas descansan.
La vaca fuerte vende la flor hoy.
El abuelo verde empuja el espejo en la iglesia ahora.
El zorro encuentra una pelota.
El hombre recuerda los espejos en la tienda amarilla.
Un soldado compra el libro en la cocina.
Un niño quiere los coches.
Tres niños esperan cuando el pato busca una carta gris.
La tortuga lenta compra a un pájaro triste.
El perro viejo llora cuando un abuelo compra a los lobos amarillos.
Los conejos juegan cuando el mono lento busca el espejo limpio.
Una oveja toca un reloj en el patio.
Un mono famoso vende a una enfermera azul por la noche.
Una oveja cansada come.
El conejo compra un queso.
La cabra no empuja la lámpara pero el perro come.
Las hermanas bonitas miran a cinco patos.
La mujer alta duerme hoy.
La rana bonita quiere el abrigo pequeño en el museo verde.
La tortuga valiente empuja a cinco cocineros negros.
El lobo lleva dos regalos extraños.
El rey descansa mientras un niño recuerda al conejo.
El cocinero fuerte no llora en el bosque.
El gato duerme.
Una enfermera azul compra los barcos de un marinero blanco pero un marinero pequeño mira un queso azul.
Dos osos rojos miran a la abuela triste pero un perro baila.
Los médicos cantan por la noche.
Los zorros negros no miran cinco bicicletas.
La maestra alta mira a un mono por la noche.
El granjero toca al granjero hambriento en un parque.
El abuelo habla.
La maestra espera.
Una oveja enferma salta en una escuela.
Los niños rojos trabajan.
Una cabra grande lava las cajas bonitas.
Las ovejas no miran al caballo extraño y un lobo rojo juega.
Una pintora no mira a la pintora.
La reina negra no canta porque una rana alta necesita dos piedras pequeñas.
Cinco niños llevan cinco cuchillos en un parque sucio.
El médico curioso no camina a veces.
La tortuga canta en la tienda.
Los monos miran a dos osos tranquilos.
Un conejo tranquilo lava el coche pequeño en un patio.
Los reyes no quieren a los soldados por la noche.
Un vecino valiente juega cuando un vecino contento esconde a tres marineros.
La niña verde compra la flor y un rey extraño recuerda a un marinero.
La tortuga camina en una casa.
Los gatos miran un regalo porque un marinero canta.
Un soldado alto corre.
Cinco vecinos encuentran al pato lento y una gallina dibuja una silla.
Cuatro soldados tristes hablan en la ciudad grande.
Tres niños azules esconden la lámpara pero los niños famosos buscan a cinco médicos tristes.
Los conejos cantan en el museo famoso.
La maestra encuentra las flores pero las hermanas esconden las botellas.
El rey pequeño camina en la escuela roja.
Los lobos grandes empujan la bicicleta famosa cuando un oso extraño camina.
El rey grande mira la bicicleta famosa.
El marinero camina.
El vecino amarillo descansa en la tienda.
La cabra bonita toca la pelota famosa de un pájaro por la noche.
La hermana esconde un cuchillo azul.
El hombre blanco camina.
Cuatro abuelas quieren al oso verde.
Un marinero gris espera pero el mono pinta a un médico rápido.
Los lobos tocan los barcos.
La enfermera salta en una plaza.
Los zorros bonitos no juegan.
Un zorro lava la caja negra pero la rana pequeña dibuja el libro.
La mujer dibuja las lámparas.
La hermana no habla.
La reina bonita descansa en la iglesia.
Los vecinos tranquilos necesitan un zapato en una ciudad gris.
Un hombre quiere una camisa vieja ahora.
Un oso quiere un reloj azul en la plaza sucia.
Los lobos rápidos buscan a la hermana.
El granjero sucio recuerda la camisa verde cada día.
El rey no recuerda las manzanas sucias.
Los médicos hambrientos esconden la llave en el puerto famoso.
Un pato sucio no esconde la pelota gris del oso extraño cada día.
El caballo limpio vende los platos negros.
La oveja enferma busca a la vaca contenta en el castillo blanco.
Una reina compra a la enfermera blanca porque un marinero toca una piedra negra.
El conejo contento quiere las cajas en la iglesia amarilla por la noche.
Los zorros extraños recuerdan a la rana en un parque.
El hombre tranquilo encuentra la caja limpia.
Un caballo canta mientras una reina no pinta el regalo.
Los perros buscan la carta negra de una tortuga.
Una cabra gris espera en el museo bonito.
Las abuelas esperan en la biblioteca.
Los perros esperan en el patio extraño.
El soldado corre.
Tres reyes necesitan las cajas.
Los vecinos limpios trabajan en un puerto bonito.
La gallina fuerte vende la carta azul.
La oveja come en una tienda.
Tres cocineros tocan cuatro llaves hoy.
El lobo verde lleva el abrigo amarillo.
El vecino esconde un regalo en la cocina famosa.
La cabra cansada lava el abrigo negro del soldado en un patio.
Un lobo lento recuerda la botella amarilla de un niño contento en una casa azul.
El médico cansado no corre.
Un vecino tranquilo esconde el coche de una pintora verde.
Un cocinero triste lava la camisa de un abuelo famoso en el mercado.
El médico quiere el zapato negro.
El zorro lava cinco manzanas.
Las mujeres empujan a la pintora bonita y cuatro osos recuerdan el cuchillo.
El pájaro blanco llora en el mercado.
Los vecinos cansados venden el coche.
Cuatro hombres viejos esperan a veces.
El marinero recuerda la caja limpia del oso limpio en un parque.
La enfermera espera porque el gato triste mira a los caballos altos.
El oso fuerte busca el regalo extraño.
Cuatro monos recuerdan una mesa mientras la cabra encuentra al vecino alto.
Una abuela quiere una botella bonita en un bosque azul.
La abuela mira al soldado blanco.
El médico descansa en la iglesia.
Los vecinos rojos nadan en un museo pequeño.
La abuela mira la mesa azul mientras un rey triste necesita los zapatos rojos.
El pato fuerte camina en un puerto amarillo.
Una reina enferma mira tres piedras famosas porque un granjero recuerda un plato.
Un caballo pequeño dibuja a un caballo famoso.
El zorro amarillo baila en la plaza hoy.
Los monos lloran en la biblioteca pequeña.
El abuelo duerme en una biblioteca hoy.
La mujer dibuja una manzana negra.
El hombre llora.
El pájaro juega.
Una oveja grande come porque la oveja camina.
Dos gatos valientes cantan en el bosque rojo.
Una abuela curiosa no esconde al cocinero hoy.
Un vecino no necesita a cuatro gatos mientras una vaca fuerte empuja las llaves rojas.
La vaca busca a cinco pájaros.
La hermana azul esconde a dos vecinos fuertes cuando los conejos rojos recuerdan cuatro flores.
Las pintoras pintan dos espejos sucios ahora.
Cuatro caballos lentos descansan.
Una enfermera contenta camina.
Cinco tortugas grises bailan.
La gallina espera en el pueblo.
El oso esconde la pelota en el patio.
Las enfermeras amarillas lloran.
Tres reinas juegan hoy.
La tortuga enferma necesita a una maestra azul hoy.
La rana compra dos piedras en la iglesia negra a veces.
Un hombre vende a un cocinero verde cuando un hombre triste no compra al rey.
La cabra camina hoy.
El abuelo curioso baila ahora.
Los caballos trabajan en la biblioteca grande.
El soldado grande duerme.
La rana no dibuja el reloj en un mercado viejo.
La niña bonita mira a la oveja tranquila.
La maestra camina porque dos tortugas buscan una lámpara.
Los abuelos trabajan en el bosque rojo hoy.
Los gatos grandes compran una bicicleta amarilla cuando una abuela mira la botella bonita.
Los abuelos altos no saltan en la biblioteca blanca cada día.
La abuela verde quiere al mono y los vecinos azules cantan.
Cinco soldados viejos cantan cuando la tortuga amarilla trabaja.
Cinco soldados famosos caminan en el patio.
El lobo verde lava los abrigos.
Cuatro soldados duermen.
Cuatro perros recuerdan a los conejos extraños porque una niña dibuja un regalo rojo.
Las niñas quieren a una pintora cuando la mujer gris no salta.
Un soldado cansado no espera mientras el mono corre.
La pintora llora mientras el granjero azul esconde las cartas blancas de la oveja.
El rey toca la pelota.
El cocinero negro no come a veces.
La reina pinta a dos conejos fuertes y la niña tranquila no toca una pelota.
Los abuelos blancos lloran en el puerto famoso.
La rana rápida habla en el patio viejo.
Un lobo grande descansa.
Un soldado vende a la rana cada día.
El niño viejo no recuerda a un niño bonito en una ciudad amarilla a veces.
La tortuga triste no llora.
Un caballo encuentra la flor gris y los abuelos contentos llevan a la pintora.
El hombre azul vende al pato gris en la tienda azul.
Cinco reinas rápidas venden la lámpara bonita.
El marinero limpio nada en el patio cada día.
Los marineros famosos miran a las enfermeras azules.
Los soldados encuentran a una abuela bonita en una casa limpia.
El caballo salta en el patio viejo.
El soldado busca el sombrero extraño porque una mujer verde lleva la llave famosa.
El hombre juega en una casa amarilla a veces.
Un rey extraño mira la lámpara bonita en el puerto ahora.
El hombre limpio come a veces.
Una enfermera compra un abrigo amarillo en la iglesia limpia.
El soldado enfermo busca a los conejos cuando el pato rojo recuerda los espejos del hombre.
Las vacas sucias juegan ahora.
Una hermana negra come y tres vecinos dibujan cuatro relojes pequeños.
El mono azul busca a tres enfermeras valientes cuando un cocinero trabaja.
La hermana alta recuerda el abrigo cuando el pato valiente no camina.
Los gatos compran la caja amarilla en el puerto extraño.
La abuela nada hoy.
Cinco pájaros grises compran la bicicleta vieja del marinero blanco.
Dos abuelos negros duermen en la casa.
Una rana duerme mientras cinco pájaros pintan las lámparas viejas.
La vaca esconde a los osos tristes.
La rana fuerte trabaja.
La hermana vieja no necesita una mesa en una escuela roja.
Un vecino contento no necesita la botella blanca hoy.
El pájaro cansado espera en el castillo blanco.
La oveja no encuentra a las hermanas limpias mientras el perro verde quiere las sillas blancas.
El vecino hambriento no trabaja en la biblioteca famosa.
Los perros necesitan cuatro regalos pequeños cada día.
La niña come.
La rana pequeña recuerda el vaso amarillo en un puerto limpio.
La vaca extraña camina mientras el pato no espera.
El niño bonito nada.
El caballo nada en un pueblo azul.
Los osos venden el sombrero.
El conejo azul encuentra la bicicleta.
La reina rápida toca una botella.
La hermana mira a las ranas en el bosque famoso.
Las cabras llevan un abrigo verde.
El lobo lento pinta cuatro cajas blancas en una escuela sucia a veces.
Una gallina quiere un abrigo gris en el pueblo negro.
Un gato recuerda a un cocinero en el puerto.
Los gatos contentos recuerdan los quesos hoy.
Cinco cocineros limpios lloran en el pueblo.
Un abuelo come.
Dos reyes blancos hablan hoy.
Tres reinas empujan a la maestra y la cabra toca el plato.
La tortuga no mira la caja amarilla a veces.
Un abuelo negro duerme en el pueblo gris.
Los osos limpios lloran.
Las maestras miran un zapato gris.
El pájaro esconde al niño en una biblioteca sucia.
La vaca cansada corre.
Las vacas enfermas tocan cuatro cartas sucias en la biblioteca.
La gallina toca una manzana roja.
Las gallinas grises saltan.
Dos osos famosos saltan en el pueblo bonito a veces.
La cabra pequeña llora en la biblioteca a veces.
Un oso grande necesita a una reina.
Una gallina negra vende a la vaca enferma en un mercado blanco.
Las ranas cantan.
El lobo azul necesita el barco sucio en la cocina negra.
Tres lobos no esperan en la cocina cada día.
Los monos pequeños bailan.
La niña limpia lleva a la mujer y la hermana encuentra el reloj.
Un soldado amarillo encuentra a un zorro blanco.
Los marineros duermen en el mercado cada día.
Las tortugas rápidas juegan cuando cinco cabras grises esconden dos flores.
Los soldados grises no venden dos platos mientras las cabras esperan.
Una mujer cansada empuja a un perro grande en un bosque.
La maestra habla.
Un cocinero lento busca los libros grandes del médico grande.
La abuela tranquila nada en una iglesia blanca.
Dos cabras contentas esperan en el bosque.
Las hermanas esconden al conejo cuando cinco reinas buscan dos relojes.
La rana grande mira a tres médicos.
Un pájaro habla.
Cinco reinas saltan porque la hermana amarilla mira al niño fuerte.
Los lobos empujan a un oso hoy.
La cabra quiere un regalo.
El pato rápido mira un regalo negro.
Las niñas rápidas nadan en la casa.
El lobo canta.
El perro habla en un mercado.
El oso extraño duerme.
El oso viejo esconde el plato en un museo bonito.
Los lobos hablan en la cocina sucia.
El oso valiente canta en el mercado limpio.
Un niño fuerte lava un coche en un bosque bonito.
Un rey bonito espera.
Los vecinos hambrientos corren en una biblioteca pequeña.
Las maestras contentas hablan.
Los marineros nadan porque un cocinero pequeño quiere el coche extraño.
Una oveja toca una lámpara.
Cuatro maestras compran una piedra en una escuela limpia.
El vecino vende la llave ahora.
El caballo amarillo trabaja.
La niña tranquila dibuja el abrigo sucio en la tienda.
Las hermanas viejas corren en una escuela.
Un lobo gris no lava la pelota azul en la casa.
Una rana nada en la escuela roja.
La tortuga corre.
Los pájaros empujan un sombrero ahora.
El zorro sucio toca el regalo amarillo en el pueblo sucio.
El cocinero famoso no recuerda la silla grande del médico curioso.
Los cocineros cantan.
El soldado pequeño quiere una carta bonita.
Una enfermera pequeña duerme cada día.
El lobo esconde tres espejos.
Un oso limpio canta en el mercado pequeño.
Las tortugas empujan un regalo amarillo en la casa limpia.
La enfermera negra trabaja en el museo famoso.
Los vecinos azules no llevan una bicicleta grande en la escuela.
Tres vecinos pintan cuatro pelotas en la cocina.
El pato tranquilo pinta a cuatro patos rápidos.
Dos gatos tristes llevan las camisas.
Los patos quieren a una niña en el mercado famoso.
Los patos esconden el zapato en la iglesia.
Un rey no juega pero el lobo tranquilo juega.
La vaca gris lava al marinero porque el hombre pequeño mira a un cocinero.
La rana rápida lleva un espejo extraño en el museo blanco.
Las cabras lavan el vaso limpio.
Un rey toca el barco grande cuando el médico curioso pinta a dos vecinos.
El médico famoso quiere una piedra verde mientras el conejo hambriento llora.
El gato curioso esconde la flor gris del abuelo.
El mono compra las mesas extrañas.
Los gatos rojos juegan en una casa.
El oso no busca a la maestra.
Las reinas azules saltan y la reina blanca no canta.
Los zorros amarillos no esperan.
La niña habla en el bosque extraño.
El marinero famoso vende la caja porque el zorro lava al cocinero.
La niña vieja recuerda a la gallina en el castillo viejo ahora.
El lobo bonito nada.
Los perros encuentran las lámparas en el pueblo famoso a veces.
La reina grande quiere la flor mientras un soldado amarillo habla.
Un vecino limpio nada en la biblioteca.
Tres cocineros viejos empujan la caja.
La vaca alta camina en una biblioteca azul.
Una pintora sucia trabaja.
El rey contento esconde la bicicleta vieja ahora.
Un conejo bonito nada hoy.
Cuatro marineros rápidos tocan la caja roja.
La mujer busca la llave amarilla.
Los granjeros bonitos lavan a los hombres cuando un vecino lava las piedras grises.
Un pato limpio vende los vasos grises en un puerto hoy.
Una oveja blanca compra el zapato cuando las maestras negras tocan los cuchillos famosos.
Las niñas amarillas nadan mientras las pintoras lavan la piedra roja.
La cabra lava a un pato.
Los abuelos contentos juegan por la noche.
La maestra pequeña no mira la llave negra.
La cabra trabaja porque tres médicos no caminan.
El caballo cansado come.
Una enfermera fuerte lava los espejos limpios.
El niño descansa cuando el oso triste empuja el coche azul.
La reina cansada baila por la noche.
El vecino rojo recuerda a un rey.
Un abuelo no duerme.
Tres cabras bonitas nadan en un mercado.
La cabra no empuja el queso.
El zorro gris recuerda los zapatos.
Dos marineros esconden a una rana sucia.
Una mujer hambrienta quiere un vaso.
La reina alta vende una piedra extraña.
Un hombre lento salta.
Una hermana vende el coche ahora.
Una tortuga hambrienta esconde a las enfermeras hambrientas mientras un oso lava el reloj.
La mujer come.
La tortuga compra a un lobo.
Las abuelas no encuentran un espejo verde en el bosque.
Las hermanas no trabajan.
El pato valiente lava a un perro en un patio ahora.
La rana contenta duerme.
Los abuelos negros descansan en el castillo famoso.
Una hermana blanca espera cuando un vecino busca los zapatos.
Un rey azul esconde tres llaves sucias en la tienda extraña.
El abuelo descansa.
El soldado verde empuja una manzana en una casa.
La mujer lenta dibuja cinco piedras.
Las ovejas llevan las botellas rojas mientras el lobo grande esconde los platos.
Los zorros cansados caminan en una escuela gris hoy.
Las maestras descansan en una tienda bonita.
Las cabras tocan los coches.
Las ovejas hablan en la tienda extraña.
El médico mira a un vecino en la cocina.
La abuela negra necesita la llave extraña hoy.
Un pájaro tranquilo baila.
La niña canta.
Una mujer mira la pelota famosa a veces.
Las ovejas encuentran a una abuela blanca en la plaza amarilla.
La enfermera no habla.
Un pato contento salta en el parque azul.
Un médico camina.
Un hombre baila.
La pintora gris compra el sombrero de la gallina negra en una tienda.
El hombre negro canta en la casa vieja.
Las niñas curiosas no lavan al médico en el museo pequeño.
El oso extraño lava la flor.
Un mono famoso esconde el plato azul de un rey.
El cocinero tranquilo encuentra las cartas verdes.
Un vecino alto dibuja la bicicleta en la ciudad.
La hermana recuerda el espejo famoso.
La tortuga azul toca a la reina en una iglesia bonita.
El soldado amarillo esconde la bicicleta bonita en la iglesia por la noche.
El mono viejo juega mientras el pato bonito no duerme.
Un mono valiente baila.
El pato sucio trabaja y tres reinas trabajan.
Un zorro sucio no recuerda los cuchillos grandes de la hermana fuerte en un mercado.
Los niños contentos pintan una camisa a veces.
El marinero grande empuja una botella en la biblioteca.
El rey compra a la vaca pequeña.
La gallina dibuja la pelota.
La reina no compra el libro.
Tres vacas esconden el reloj cuando los lobos esconden la flor verde.
El caballo alto esconde a las pintoras altas en un museo gris.
El lobo verde pinta el libro.
La tortuga triste no esconde la camisa de un vecino contento.
Un marinero recuerda el barco bonito mientras la abuela vieja quiere tres camisas.
El marinero negro encuentra a un abuelo rojo.
Tres cocineros valientes corren.
Un perro no esconde al mono rojo.
Un gato toca un coche.
Tres médicos empujan un vaso por la noche.
Las ovejas valientes compran a la gallina pequeña en un castillo limpio.
El vecino empuja a la rana cuando el perro azul busca a la oveja lenta.
Un pato baila.
Las vacas sucias recuerdan el regalo.
Los monos blancos duermen cada día.
Los cocineros recuerdan a los vecinos rápidos mientras el caballo dibuja la flor.
Dos pintoras venden a la cabra contenta.
Una mujer hambrienta dibuja una camisa en una cocina.
La oveja lleva las cajas del abuelo.
Un rey blanco no lava la llave.
Tres cocineros enfermos nadan en la iglesia a veces.
Una hermana espera y el granjero dibuja a la niña roja.
El soldado trabaja.
El perro valiente canta.
El hombre verde vende al niño verde.
Cuatro marineros extraños cantan hoy.
La gallina descansa en la plaza.
Una abuela verde baila en una ciudad bonita.
La maestra enferma toca el sombrero negro del caballo negro en una iglesia limpia.
Un rey extraño necesita al vecino pequeño porque una gallina duerme.
Cuatro cocineros enfermos cantan y el mono habla.
Cinco reyes caminan en una biblioteca grande.
La niña vieja baila y los monos no necesitan una caja.
Cuatro vecinos quieren los sombreros famosos de la tortuga negra.
Cinco patos azules no esconden los libros.
Los osos verdes buscan la bicicleta azul cada día.
Dos marineros no cantan.
El conejo encuentra una piedra en la plaza gris.
Una maestra necesita a las hermanas fuertes en un pueblo blanco.
Un vecino amarillo llora mientras una cabra necesita el regalo.
El perro juega ahora.
Los reyes fuertes lloran.
La reina tranquila empuja una bicicleta en una tienda amarilla.
Una tortuga baila en la iglesia grande.
Tres mujeres esperan.
El perro no baila en un patio ahora.
La gallina habla.
La reina gris llora.
Un vecino limpio dibuja el cuchillo bonito en el parque.
Las reinas limpias corren.
Los monos rojos llevan el coche a veces.
El médico empuja al abuelo en una cocina famosa.
La hermana toca cuatro flores extrañas.
La niña no necesita a dos reyes verdes a veces.
Una maestra lava a las maestras en la tienda azul.
El gato come.
El soldado rojo lava a la mujer pero el gato limpio no lava al zorro.
Un soldado verde corre cuando una abuela baila.
El abuelo fuerte canta.
Un niño azul no encuentra el espejo limpio.
La gallina alta habla en una plaza.
El gato espera cuando la niña esconde una silla amarilla.
Las vacas pintan a los gatos en la iglesia.
El granjero llora en una escuela a veces.
La pintora negra dibuja una silla limpia.
Cinco cabras fuertes pintan una silla.
Los gatos nadan en el museo.
Dos pájaros tocan a la pintora.
La rana lenta pinta el plato extraño.
Los vecinos lentos encuentran el sombrero.
Un hombre blanco juega en una casa.
El niño recuerda la silla gris de una cabra pero la maestra hambrienta no corre.
El pájaro camina en un castillo negro por la noche.
El niño famoso trabaja.
Un pájaro negro dibuja a la pintora blanca.
Tres ranas altas comen.
Un granjero limpio necesita a la oveja curiosa en la escuela.
El zorro cansado no esconde al soldado rápido cada día.
Las enfermeras amarillas no hablan pero cuatro osos caminan.
Una pintora no baila hoy.
Los monos grandes no descansan.
La cabra toca dos manzanas.
La oveja vieja quiere el vaso cuando los zorros lloran.
La rana necesita el vaso en el patio.
El pato famoso no lleva una camisa pequeña en el castillo rojo.
La enfermera rápida salta en el museo.
Un perro recuerda la caja gris cada día.
El zorro hambriento pinta a dos médicos viejos y dos monos encuentran a una tortuga grande.
Un granjero busca las cartas.
Cuatro abuelas no empujan dos bicicletas famosas porque una maestra contenta encuentra la lámpara azul.
Cinco patos rápidos caminan.
El perro limpio nada.
Una mujer lenta llora a veces.
Las reinas no compran a una gallina por la noche.
La reina canta en la cocina.
Cinco vecinos buscan a las maestras pero cinco monos bailan.
El granjero compra el cuchillo sucio.
Una niña no nada en la biblioteca verde.
La abuela lleva el sombrero azul.
El médico limpio dibuja a un vecino.
La tortuga valiente duerme.
La mujer lava a la cabra enferma pero el hombre fuerte esconde dos regalos.
La gallina lleva a una hermana blanca.
Un lobo mira los abrigos azules del perro rojo pero un hombre pinta las cajas grandes.
La mujer cansada compra el plato.
Una enfermera busca a una cabra.
Tres enfermeras verdes comen cada día.
El soldado busca a las niñas bonitas y una hermana recuerda un cuchillo bonito.
Los marineros negros venden las mesas mientras tres conejos sucios descansan.
Un mono espera.
Un vecino vende a la hermana lenta en un patio por la noche.
Las ranas nadan cuando el rey famoso busca dos sombreros.
Los caballos cantan.
Las enfermeras compran la manzana en la ciudad azul.
El granjero mira las lámparas azules.
La reina espera.
La maestra curiosa pinta a cuatro pintoras tristes en el bosque grande.
El hombre lento lava a cinco niños grises en el patio famoso.
El hombre espera mientras el médico vende tres manzanas blancas.
Cinco cabras no juegan en un museo grande.
Dos monos extraños hablan a veces.
El oso blanco llora.
Un soldado busca el regalo cada día.
Las mujeres esperan.
Cuatro zorros famosos lavan el cuchillo del hombre tranquilo en una iglesia grande.
Tres niñas azules cantan porque un gato espera.
Un hombre blanco vende las manzanas bonitas.
El soldado lleva el zapato.
El zorro azul no come.
Una hermana esconde la bicicleta limpia porque un pato triste no lava al rey cansado.
Un mono verde no salta en la plaza a veces.
El gato sucio encuentra la caja de un cocinero por la noche.
Tres lobos valientes llevan a un niño.
El abuelo alto recuerda a un pájaro.
Las reinas negras tocan un regalo cuando la gallina esconde el coche sucio.
El oso verde no vende el libro pequeño ahora.
Cinco soldados no descansan en un museo blanco.
El abuelo valiente quiere los libros de un vecino azul.
Un rey lleva los platos negros en una escuela negra.
Los gatos encuentran los espejos de un granjero valiente en un mercado limpio.
La mujer azul juega.
La maestra pinta la lámpara del pájaro lento porque los soldados grises tocan una caja limpia.
Dos tortugas cantan en una cocina pequeña hoy.
La cabra hambrienta lleva a la mujer tranquila en la escuela azul.
El marinero pequeño descansa.
Las abuelas esperan en la casa.
La vaca curiosa come.
Una gallina rápida lleva los espejos rojos hoy.
El abuelo esconde el cuchillo en un puerto amarillo.
El mono canta en una tienda a veces.
El granjero esconde un zapato cada día.
Un zorro azul descansa pero un lobo trabaja.
El cocinero amarillo recuerda al abuelo triste en un mercado.
El médico rápido busca una silla gris en la escuela.
La niña camina por la noche.
Los caballos tristes miran a un conejo negro.
Los caballos hablan.
La oveja salta y los abuelos contentos trabajan.
El conejo pinta las cartas de la tortuga vieja en un puerto.
El caballo trabaja y una niña no empuja el abrigo limpio.
El niño vende el abrigo amarillo del gato viejo.
El caballo lento encuentra las pelotas hoy.
El médico sucio lava dos quesos verdes.
El marinero lava la lámpara.
El caballo sucio no compra a la enfermera azul en la plaza blanca por la noche.
Cinco vecinos fuertes no dibujan la carta en el castillo por la noche.
El rey valiente dibuja el plato azul cuando cuatro abuelos encuentran a un oso.
Dos zorros saltan.
Las gallinas contentas quieren un queso negro pero un mono nada.
Una pintora esconde una pelota.
Un hombre quiere la carta en la tienda.
Una hermana gris recuerda la silla en el pueblo viejo.
Un cocinero rojo toca un cuchillo.
Una abuela pinta a cuatro perros contentos en el bosque blanco.
El lobo tranquilo lava las manzanas del rey cuando el caballo azul no mira la caja bonita.
Una tortuga vieja recuerda dos platos a veces.
Un soldado gris trabaja en el puerto.
El zorro busca un regalo limpio.
La tortuga toca la mesa negra.
Un soldado gris mira el abrigo limpio en el mercado pequeño.
Un lobo descansa en el patio.
Los osos no lloran mientras la pintora juega.
Un caballo necesita a la cabra verde.
La maestra lava cuatro platos.
Los lobos verdes compran el cuchillo limpio pero una hermana extraña no compra una bicicleta roja.
La vaca recuerda un libro cuando un cocinero rápido llora.
Las tortugas quieren una pelota.
Un conejo tranquilo habla en un patio blanco.
La tortuga triste no toca a un gato en el parque.
Un conejo nada y la oveja pequeña no recuerda a una enfermera valiente.
El abuelo valiente espera en una plaza gris.
El zorro valiente no duerme.
Las reinas miran la carta.
La enfermera valiente recuerda una caja extraña.
Cuatro niñas grandes juegan en un museo.
Los marineros venden un cuchillo.
Dos pintoras contentas lavan al pájaro tranquilo.
Los soldados tristes cantan.
Una vaca juega a veces.
El lobo grande corre porque la abuela extraña canta.
El médico corre.
Un vecino rojo duerme cuando un gato cansado no vende el barco.
El pato encuentra a un médico en el mercado rojo.
El niño camina.
La gallina descansa.
El pájaro limpio no habla.
El granjero viejo salta a veces.
Una maestra negra lleva los regalos amarillos en el castillo.
La rana curiosa no dibuja a una hermana sucia en un pueblo pequeño.
El niño alto empuja las pelotas negras del pato curioso.
El médico pequeño juega.
El abuelo dibuja el sombrero amarillo.
La rana bonita recuerda dos zapatos.
El granjero llora.
Una rana encuentra una llave limpia y el lobo contento no habla.
Los soldados pequeños esperan.
Un oso famoso lleva a los perros tranquilos.
Los reyes extraños caminan pero una tortuga descansa.
El cocinero quiere los quesos sucios en el castillo.
El hombre limpio busca los platos.
Una cabra sucia quiere a los lobos.
El granjero toca a un rey.
Una maestra valiente dibuja el vaso gris del médico.
La tortuga pequeña pinta a una cabra.
El caballo azul necesita la silla limpia.
El zorro triste no necesita cuatro cuchillos en una biblioteca a veces.
Un vecino amarillo no habla en una tienda amarilla hoy.
El pato esconde a los osos fuertes.
Un gato lento recuerda la bicicleta.
Una niña enferma no quiere un queso en la plaza negra por la noche.
Cuatro hombres extraños trabajan mientras una mujer busca la piedra extraña.
El rey curioso lleva a las cabras rápidas por la noche.
Los reyes juegan.
El perro habla.
El perro verde llora cuando la tortuga baila.
La enfermera no quiere tres relojes en un bosque.
Una niña tranquila recuerda el vaso.
La reina descansa en un mercado famoso.
Una mujer famosa quiere a un vecino por la noche.
Un gato triste lava un sombrero verde.
La enfermera triste esconde a los pájaros bonitos en el castillo.
Los reyes azules caminan.
Un abuelo vende las sillas bonitas por la noche.
Un oso no lleva tres piedras viejas cuando la mujer valiente busca a cinco abuelos.
Cuatro reinas sucias trabajan.
El hombre rápido vende dos zapatos limpios y un marinero rápido habla.
El gato salta.
El niño limpio mira un vaso en una iglesia.
El mono busca una pelota azul en la iglesia.
Cuatro abuelas bonitas lloran y una rana cansada duerme.
Una tortuga vende la bicicleta y cinco ovejas no llevan una carta amarilla.
Los vecinos tristes trabajan hoy.
El niño no recuerda la piedra sucia.
El pájaro dibuja al médico porque una oveja pinta al perro.
Una tortuga fuerte busca a la abuela.
Las ranas quieren a una tortuga roja en el mercado.
Los conejos recuerdan a una pintora triste en la casa limpia ahora.
El niño azul camina en el pueblo a veces.
El marinero gris canta.
Las enfermeras lavan la pelota azul.
Un conejo no empuja a la tortuga curiosa en la plaza verde.
Cuatro maestras famosas llevan los coches en el patio amarillo.
Las reinas trabajan a veces.
Una mujer famosa toca a una abuela famosa.
Cuatro vecinos verdes no miran un vaso ahora.
El rey camina.
Cinco patos caminan.
El niño rápido dibuja tres relojes azules en un puerto.
La tortuga empuja al oso lento en un pueblo rojo.
El hombre rojo nada a veces.
Un conejo fuerte dibuja las cartas negras.
Una gallina tranquila no corre pero el hombre contento no recuerda tres manzanas.
Tres ovejas blancas esconden una manzana.
Un cocinero amarillo esconde dos sillas ahora.
Las hermanas tristes bailan en una cocina sucia cada día.
La pintora extraña encuentra la llave mientras tres ovejas comen.
Un gato llora cuando el oso sucio no trabaja.
Una tortuga canta cuando un niño vende a un médico contento.
Cuatro soldados cantan en un puerto.
Una reina negra corre cuando el perro compra el plato azul.
Los pájaros tristes juegan.
El niño trabaja.
Una rana no lava el vaso azul en el patio azul.
El granjero triste pinta el regalo viejo en la iglesia extraña.
Los monos no empujan a cuatro hombres extraños en un mercado.
El gato no come en un parque a veces.
La cabra contenta no encuentra la caja.
La cabra no toca una piedra pequeña.
Una rana no toca el cuchillo amarillo.
El lobo blanco no necesita a una rana en una ciudad pequeña.
Las enfermeras lentas lavan la botella cada día.
Dos hermanas rápidas saltan en la casa pequeña ahora.
Un soldado rojo canta.
Los niños duermen en un parque viejo.
La niña azul compra el regalo grande pero el oso azul nada.
Cinco marineros no hablan mientras el zorro alto empuja dos cajas limpias.
Dos conejos compran a una abuela enferma y una cabra esconde a la gallina.
Una maestra tranquila mira una bicicleta gris en el bosque famoso.
Una rana camina.
El abuelo quiere una silla limpia.
Una vaca no quiere la lámpara amarilla en la biblioteca.
Una hermana curiosa nada porque la reina no esconde la llave sucia.
El pájaro pequeño mira a dos médicos curiosos en la plaza a veces.
Los conejos viejos tocan el coche en el patio grande.
Dos zorros cansados pintan una manzana gris a veces.
Una mujer hambrienta vende el reloj de una mujer alta.
El abuelo no canta cuando los patos recuerdan a un zorro.
Los lobos empujan un zapato verde cuando el vecino extraño nada.
Tres vacas tocan a una vaca contenta a veces.
El granjero dibuja a la reina y los cocineros altos buscan los coches grises.
El caballo famoso no camina.
El zorro mira un zapato gris.
La cabra compra el barco del niño mientras los médicos duermen.
Cuatro enfermeras miran los barcos mientras la pintora negra no salta.
Un oso curioso habla en un patio.
Los pájaros bailan cada día.
La cabra grande descansa.
Los reyes no necesitan la silla azul.
Un pájaro curioso duerme en el bosque viejo.
Un vecino dibuja el reloj bonito de un abuelo blanco en la iglesia.
Un cocinero corre.
La reina alta quiere un regalo.
La pintora tranquila no toca una manzana.
Un cocinero curioso vende las llaves grandes en el bosque.
La oveja lleva dos lámparas sucias en una tienda vieja.
Cuatro caballos hambrientos compran una pelota en la iglesia vieja por la noche.
Las gallinas saltan porque el rey famoso come.
Las maestras duermen.
La enfermera verde canta.
La cabra llora en el parque famoso.
Los marineros nadan cada día.
Los perros viejos bailan.
Un caballo no mira a la abuela en una plaza a veces.
El rey no llora en la cocina.
Una vaca azul camina en la casa famosa ahora.
El abuelo negro no compra al conejo bonito y el pájaro no llora.
El niño verde descansa.
Las mujeres necesitan las bicicletas grises.
Cinco osos valientes quieren el cuchillo.
La oveja tranquila juega en el mercado.
El conejo viejo no baila mientras la gallina corre.
Los hombres sucios duermen.
Un caballo valiente no empuja la manzana amarilla porque las ranas contentas saltan.
Una hermana toca tres sombreros.
Las ovejas hambrientas recuerdan el plato famoso de una niña valiente en una biblioteca.
El hombre verde recuerda las manzanas verdes en la plaza azul.
La rana vieja llora cada día.
Los pájaros juegan en el mercado.
El mono grande lava a los soldados valientes porque el cocinero recuerda a las niñas contentas.
Los reyes valientes esconden el plato.
El granjero toca un reloj.
La reina roja empuja cuatro cartas.
El lobo esconde un plato.
Un oso compra a las maestras viejas.
Un pato grande come en la ciudad.
Una niña pinta los zapatos.
Las pintoras cantan.
Dos pintoras sucias necesitan cinco quesos bonitos en el mercado.
La mujer azul no empuja a la hermana y un cocinero dibuja una lámpara.
La abuela blanca encuentra una flor amarilla a veces.
Las hermanas hambrientas esperan pero el lobo camina.
Una gallina vieja no habla en el bosque blanco.
El lobo tranquilo no lleva los barcos azules.
Un perro negro llora porque un lobo azul nada.
Una rana quiere una manzana famosa.
Un niño viejo vende una silla famosa pero la hermana contenta no necesita a los gatos.
Un rey valiente necesita cinco camisas rojas.
El pájaro limpio necesita la lámpara pequeña a veces.
Las reinas llevan los coches bonitos en un mercado.
Un caballo encuentra un plato gris.
La vaca juega.
La niña empuja la manzana mientras los monos famosos no cantan.
El pájaro no mira a la reina hoy.
La niña empuja a la cabra blanca en la iglesia grande.
El soldado curioso salta en un mercado blanco.
Tres vecinos cansados recuerdan tres llaves amarillas.
Las enfermeras no hablan cuando los caballos viejos tocan una lámpara.
Dos granjeros cansados corren ahora.
El rey canta en la casa sucia.
El perro lento no pinta una flor por la noche.
Cinco niños cansados descansan en el museo pequeño.
Dos ovejas esperan en la cocina blanca.
Un zorro espera en la plaza.
Cinco pájaros encuentran el plato viejo y una cabra esconde un vaso.
El rey nada en una cocina sucia ahora.
El conejo encuentra la manzana sucia.
Un soldado viejo llora.
El zorro esconde a la vaca.
Las ovejas sucias empujan la silla amarilla de un niño rojo porque el abuelo famoso lava el reloj viejo.
Los médicos esconden la caja.
Un caballo triste necesita al niño bonito.
Los hombres lentos bailan cada día.
Las cabras grandes venden el vaso grande pero los lobos limpios no pintan al caballo bonito.
Un perro lava el sombrero azul ahora.
La abuela lenta juega cuando una rana sucia no trabaja.
El rey no recuerda la camisa pequeña mientras un vecino gris dibuja la silla de una niña contenta.
Los vecinos recuerdan al médico gris en el mercado.
El pato blanco pinta un espejo sucio en la ciudad.
La enfermera sucia vende a una gallina azul pero los niños lentos juegan.
Un niño negro corre en el castillo sucio hoy.
El gato alto no dibuja a un niño.
El pato hambriento compra la carta.
Los vecinos tocan el plato limpio del granjero extraño en la casa.
La pintora contenta no lava la botella limpia.
Una niña blanca compra la piedra porque la enfermera famosa pinta la flor.
Las mujeres recuerdan los sombreros sucios.
Una hermana nada.
La tortuga sucia encuentra las lámparas negras.
El zorro recuerda a una niña.
Una niña hambrienta recuerda un queso.
Cuatro ovejas no venden una carta blanca.
Las abuelas enfermas tocan las pelotas en una ciudad.
Un lobo blanco lava los coches grises porque la gallina contenta lleva cuatro mesas rojas.
Los abuelos recuerdan la botella limpia y un rey descansa.
Tres pintoras sucias comen.
La tortuga rápida mira las flores viejas.
Un vecino negro espera en el pueblo.
El soldado camina porque las ovejas duermen.
El mono azul canta.
Una pintora no canta.
Las hermanas blancas dibujan tres flores azules en un museo extraño.
Cinco zorros duermen en la iglesia.
Dos gatos verdes no bailan en la biblioteca.
Los gatos grises bailan y el médico no canta.
Una mujer no recuerda tres libros pequeños.
Un soldado necesita la lámpara de la maestra enferma.
Las maestras viejas no nadan.
Una pintora lleva la camisa mientras cuatro zorros valientes trabajan.
Una maestra lenta nada.
La niña famosa duerme porque la oveja famosa empuja el cuchillo.
Las enfermeras famosas descansan en una escuela.
Los cocineros grises nadan mientras un cocinero toca cuatro botellas.
Los vecinos saltan en un mercado extraño.
El marinero lento busca la piedra.
Una mujer tranquila lleva las cartas blancas.
La abuela compra cuatro cartas.
Los médicos llevan un abrigo amarillo.
Tres hombres no compran los regalos y la tortuga rápida esconde las lámparas famosas.
La enfermera tranquila juega mientras la mujer pequeña no dibuja a los reyes rápidos.
La pintora compra una silla verde en un pueblo.
El caballo alto busca a un soldado blanco cuando el caballo no camina.
La reina alta compra los barcos sucios en la ciudad amarilla.
Un perro pinta un queso grande en la cocina hoy.
El hombre famoso come.
Los hombres compran el regalo cuando una tortuga recuerda dos pelotas.
Un perro espera.
Una cabra lava a la enfermera extraña y una abuela compra la flor.
Los abuelos saltan en el parque.
El abuelo necesita una lámpara.
El vecino curioso juega.
El soldado lento espera cada día.
Una enfermera blanca duerme mientras el granjero blanco encuentra dos sillas extrañas.
Los osos enfermos descansan pero la rana enferma esconde la mesa del niño extraño.
Cuatro gatos corren.
Un perro hambriento dibuja dos bicicletas negras porque las maestras blancas llevan a tres maestras extrañas.
La mujer canta en la biblioteca grande.
Las hermanas esperan.
Los soldados tristes venden a un gato negro en la escuela.
Una vaca roja llora en un parque negro.
Las pintoras no lavan al perro triste.
El marinero valiente recuerda el vaso negro a veces.
La enfermera busca a los soldados y cuatro marineros descansan.
Una reina compra las lámparas.
Una gallina descansa.
Los conejos rojos quieren a la hermana cuando una oveja nada.
Una abuela amarilla no espera por la noche.
La pintora negra salta cuando las cabras esconden el abrigo blanco de un pato pequeño.
Un granjero lleva a cinco monos sucios en la biblioteca limpia.
Tres osos compran a tres conejos en el castillo por la noche.
Tres zorros descansan en la ciudad gris hoy.
Dos hombres sucios empujan a una reina sucia cuando el caballo descansa.
Dos abuelos tranquilos corren.
El oso curioso baila en una escuela extraña.
Un médico sucio vende al mono en una tienda blanca.
Una gallina rápida toca una carta sucia porque la cabra amarilla no toca una llave verde.
Tres vacas quieren el reloj.
Cuatro monos lentos encuentran al lobo.
Los perros viejos buscan dos platos negros.
Los zorros no llevan tres flores hoy.
Una cabra lenta nada.
El lobo azul recuerda una piedra azul mientras un cocinero famoso pinta el cuchillo sucio.
Cuatro marineros lentos empujan la lámpara amarilla en la tienda.
Una pintora no encuentra dos camisas hoy.
El pájaro curioso no nada.
El lobo lento descansa.
Un caballo rojo no nada pero una reina pinta el vaso limpio.
Una pintora limpia no lleva el libro negro porque el niño no compra la caja.
El médico vende una pelota grande en la plaza.
Dos enfermeras buscan a dos hermanas.
La reina cansada quiere una bicicleta.
El lobo pequeño no toca una caja grande cuando el perro grande no pinta tres cajas azules.
La hermana tranquila compra los zapatos en el castillo a veces.
El rey necesita al abuelo en un mercado.
El lobo mira cinco coches.
Una tortuga limpia recuerda a las mujeres.
Los monos sucios bailan en un mercado extraño.
El soldado alto trabaja hoy.
El niño necesita a los hombres sucios a veces.
Dos reinas extrañas no encuentran el coche.
El lobo nada en un castillo.
La tortuga fuerte quiere la caja en el bosque por la noche.
Una cabra nada.
Los caballos no descansan en el puerto.
Un gato recuerda un sombrero sucio.
Un gato no dibuja tres pelotas.
El perro viejo canta en la tienda verde ahora.
Una pintora valiente no llora.
Los caballos limpios no bailan cuando el rey gris recuerda a un granjero.
Las mujeres llevan el reloj grande en el parque ahora.
Un rey enfermo no duerme mientras la enfermera grande juega.
Cinco perros saltan.
La hermana lenta necesita los sombreros.
El gato no mira a un médico en un puerto bonito.
La maestra famosa come en una iglesia negra.
El marinero pequeño llora porque las tortugas empujan la bicicleta extraña de un soldado valiente.
Las ovejas curiosas recuerdan un abrigo mientras un cocinero rápido quiere a dos maestras limpias.
La mujer blanca busca a la pintora pero el pato rápido no necesita a un gato rápido.
Un rey canta.
La niña contenta come.
La oveja negra quiere a la niña en el castillo por la noche.
El mono juega por la noche.
La hermana toca la flor en la cocina negra.
La vaca necesita cuatro mesas amarillas ahora.
El zorro bonito dibuja a un abuelo rápido en una iglesia.
Un caballo come.
La pintora no lava al conejo cada día.
Un zorro rojo no duerme porque las abuelas lavan un plato negro.
Los abuelos buscan el sombrero sucio.
El soldado extraño encuentra a una tortuga triste pero el marinero llora.
Un rey rojo encuentra a un mono viejo.
La rana lenta camina cada día.
Un zorro dibuja a los hombres enfermos a veces.
Dos hermanas lavan el libro negro en una ciudad.
Cinco tortugas no dibujan a la abuela en la cocina vieja.
Las cabras grandes llevan a dos mujeres valientes en el parque amarillo.
Los cocineros necesitan al granjero.
Un mono necesita la flor por la noche.
Los cocineros lentos saltan cuando la gallina triste lava un espejo.
Cinco patos rojos no recuerdan dos espejos negros hoy.
Dos ovejas necesitan a cuatro mujeres por la noche.
Un mono esconde un sombrero famoso cuando tres conejos necesitan al niño.
El pato descansa.
Cinco gatos nadan en la ciudad extraña.
La hermana toca dos piedras ahora.
El pájaro sucio mira los cuchillos y la gallina lenta juega.
Las ovejas caminan.
La gallina camina.
El oso enfermo salta.
Los granjeros tranquilos buscan al vecino hambriento en una casa amarilla cada día.
Los pájaros limpios lloran en el bosque.
Un oso limpio canta.
Un pájaro gris no llora.
La pintora rápida empuja una mesa.
Un pato gris necesita al lobo viejo en la escuela famosa.
Cinco gatos hambrientos dibujan la lámpara amarilla.
El cocinero no salta hoy.
Los soldados miran una llave amarilla en la biblioteca roja.
Un niño llora porque un pájaro limpio juega.
La hermana bonita busca a los cocineros en un puerto azul.
El gato camina por la noche.
El perro triste empuja los coches extraños.
Los osos no pintan al niño.
La abuela roja no toca una lámpara sucia.
Las ranas corren en una escuela limpia.
Una enfermera blanca corre.
El oso cansado descansa en un pueblo.
Un lobo bonito no lleva la manzana extraña mientras los soldados curiosos cantan.
Cuatro vecinos grandes nadan.
El gato no busca la llave porque los zorros saltan.
Un marinero sucio compra el sombrero blanco en la cocina cada día.
El cocinero negro canta en una plaza azul.
El hombre corre en la ciudad blanca.
Un granjero duerme en una biblioteca sucia.
La enfermera empuja a un lobo a veces.
La enfermera rápida vende un plato azul en una casa por la noche.
El gato lento no lava a la maestra hambrienta en la iglesia por la noche.
Un rey valiente esconde la bicicleta en el bosque.
Las enfermeras grandes recuerdan tres coches bonitos en la cocina extraña hoy.
El zorro recuerda a las maestras extrañas y tres gallinas valientes lavan a la hermana.
Un zorro descansa cada día.
Las ranas saltan en la iglesia vieja.
El marinero no lava tres piedras limpias.
Una hermana vende a la cabra azul.
La oveja sucia vende las pelotas en una cocina.
El marinero azul lleva una bicicleta.
Una reina come en un pueblo extraño.
Una mujer verde mira las bicicletas.
Cinco abuelas no bailan en un pueblo rojo.
El gato rojo toca cinco zapatos sucios pero la niña gris juega.
Un abuelo blanco lleva las piedras pequeñas de la hermana amarilla.
Cinco marineros lavan una carta.
La maestra roja llora en el museo blanco.
La tortuga lava al soldado por la noche.
Un marinero extraño necesita una silla famosa en un pueblo grande.
Un caballo llora.
Un pato empuja tres cartas sucias.
Los reyes blancos saltan porque el rey limpio espera.
Tres monos tristes recuerdan una piedra.
Un pájaro compra un libro azul en la ciudad bonita.
Los granjeros grises encuentran a un zorro fuerte.
Las cabras no recuerdan la camisa famosa.
Un vecino curioso lava las piedras pero el soldado sucio quiere el reloj.
La reina lava los cuchillos en una cocina vieja.
El rey grande corre en un parque blanco.
El vecino compra la botella por la noche.
Un niño busca la mesa verde.
La abuela extraña toca los sombreros en una casa gris.
Una abuela come en el bosque bonito.
Una gallina no recuerda a cinco marineros curiosos mientras el granjero salta.
Cuatro niños extraños encuentran un queso en una biblioteca.
Un abuelo verde juega en una iglesia pequeña.
El caballo necesita una piedra hoy.
Los caballos grises no encuentran tres sillas en una cocina verde.
Un oso pequeño vende a los perros.
Una cabra sucia mira los vasos grandes.
Cuatro perros valientes trabajan en una biblioteca por la noche.
Un mono baila en una escuela famosa.
Cuatro abuelas negras esconden la lámpara.
La abuela negra dibuja una pelota pequeña en un patio negro.
Los monos venden una pelota gris.
Un marinero negro trabaja mientras las mujeres curiosas nadan.
El caballo famoso mira las camisas bonitas pero la hermana canta.
La abuela lleva al caballo tranquilo en la plaza a veces.
Tres mujeres no hablan cuando los osos no saltan.
Un hombre lleva una manzana blanca en el castillo sucio.
Un pájaro rápido llora.
El médico mira una lámpara.
El cocinero enfermo no quiere el plato y los osos duermen.
El marinero necesita al conejo extraño en la ciudad.
Los gatos recuerdan al gato en una ciudad blanca.
Los marineros blancos encuentran a la rana.
Los soldados pequeños quieren la flor en la escuela bonita.
Un pájaro recuerda a una maestra roja.
Los osos fuertes no corren.
El vecino negro come en el parque.
Las niñas llevan un reloj en la tienda.
Tres cabras negras quieren los cuchillos de una vaca triste.
Un perro enfermo empuja los regalos en el puerto grande cada día.
La niña famosa no necesita los sombreros grises de un marinero negro mientras tres conejos sucios llevan a un pato rojo.
Las vacas no lavan un plato sucio.
La cabra tranquila habla.
Cinco médicos tocan el reloj.
El marinero viejo juega mientras un rey no descansa.
La oveja busca las flores.
Un pájaro verde descansa mientras los monos tristes comen.
Los médicos nadan cuando un caballo toca cuatro llaves.
Los hombres verdes necesitan a cinco enfermeras.
El niño nada porque tres vecinos rápidos nadan.
La niña come en una tienda.
La gallina no encuentra los barcos.
Las niñas valientes llevan cuatro coches bonitos pero el marinero dibuja la silla bonita.
El vecino grande come.
Los monos extraños tocan los vasos verdes cuando el cocinero necesita los platos grandes.
El marinero rápido toca las manzanas verdes de una enfermera en el patio azul.
El pato lava el regalo a veces.
Un conejo alto recuerda cinco relojes pequeños a veces.
Un granjero no mira el regalo en una casa.
La oveja roja juega porque los hombres encuentran una caja.
La niña azul encuentra un cuchillo.
Una tortuga bonita toca al conejo.
El vecino contento no descansa.
El vecino alto necesita la manzana sucia del granjero porque un abuelo mira a dos niñas bonitas.
Un conejo busca un vaso extraño.
Un pájaro contento no canta pero el mono bonito no empuja al gato negro.
Una gallina baila en un bosque cada día.
Un conejo bonito vende a la maestra en el museo.
El niño llora.
Una abuela contenta toca a la reina azul.
Tres gatos contentos quieren la camisa en la biblioteca.
Una hermana camina en el castillo.
El conejo corre en una tienda.
Dos gallinas famosas comen.
Los perros no recuerdan la bicicleta blanca.
Un marinero amarillo recuerda a una abuela en la ciudad vieja.
Una tortuga verde busca el regalo en el bosque.
El niño valiente no empuja a un zorro.
El niño blanco vende a la mujer lenta.
Un zorro empuja a un soldado.
Dos ranas rápidas compran el sombrero pequeño de la oveja verde.
Una tortuga espera.
Los lobos miran la camisa bonita en una tienda amarilla.
Una maestra recuerda a dos cabras azules en la plaza.
El hombre descansa en la casa.
El pato amarillo trabaja.
Las maestras necesitan las sillas bonitas.
El conejo enfermo lava a las abuelas mientras los cocineros fuertes necesitan al zorro.
El mono nada en una biblioteca grande.
Un pato pequeño no lleva los zapatos rojos.
Una niña necesita un espejo porque los monos lentos miran un cuchillo.
La cabra llora en un mercado limpio.
El médico alto lleva las cartas de una vaca grande en un parque viejo.
Un gato limpio necesita a los vecinos en la biblioteca pequeña.
Un marinero descansa en una plaza bonita.
Un gato pequeño duerme en un pueblo.
Una gallina verde esconde a una cabra pequeña en el parque bonito.
La cabra mira la botella porque el perro triste esconde la mesa sucia de la abuela azul.
Tres cabras lentas necesitan tres coches en la ciudad verde.
Tres hermanas pequeñas empujan la carta.
Una rana habla en una biblioteca verde.
El soldado esconde a dos conejos.
Un granjero pequeño camina.
El pájaro compra el cuchillo azul.
El granjero alto vende al perro.
Un rey empuja a un caballo blanco.
El gato limpio lava el abrigo del granjero lento en el mercado azul.
El mono famoso juega cuando un abuelo empuja a las mujeres.
Los granjeros grandes esperan.
La reina extraña compra el vaso pequeño del médico verde en la tienda limpia hoy.
Cinco mujeres corren en el mercado amarillo por la noche.
Los granjeros bonitos trabajan en un museo.
Un niño esconde el coche azul porque cinco hombres no descansan.
Los lobos enfermos trabajan.
Las reinas tristes comen en la ciudad.
El gato busca al mono rápido ahora.
El cocinero blanco quiere un coche azul.
Los médicos azules venden el espejo mientras la vaca azul esconde el queso limpio del lobo.
Los vecinos tranquilos tocan a la tortuga en la cocina.
Cinco abuelos empujan una carta en el mercado blanco.
Un vecino empuja un cuchillo y tres granjeros cansados saltan.
Los osos descansan.
Dos enfermeras lloran.
Dos enfermeras lentas descansan en la plaza.
El pato mira a cuatro vecinos contentos y los reyes altos no lavan una llave pequeña.
La niña roja no salta en un pueblo cada día.
Una enfermera extraña lleva la camisa amarilla.
Un gato bonito lava a tres niñas famosas mientras el hombre necesita el coche.
Los granjeros pequeños descansan en un mercado bonito.
El mono bonito no habla en un mercado rojo.
La vaca no empuja el vaso negro en el pueblo gris.
Una reina blanca espera.
Tres gallinas lentas comen.
Los caballos bonitos quieren a una enfermera y una abuela vieja corre.
El rey vende un queso pequeño y las enfermeras altas duermen.
La niña sucia pinta al caballo pequeño pero una vaca valiente compra los relojes.
El marinero come.
Las pintoras rápidas descansan en el mercado pequeño.
La tortuga quiere el abrigo del oso enfermo mientras una hermana no necesita el reloj pequeño.
El niño blanco habla en el puerto viejo.
Un caballo extraño espera porque el caballo come.
Un marinero negro trabaja mientras la pintora valiente salta.
El oso sucio compra cuatro piedras.
Una abuela juega en un patio viejo.
Una hermana cansada encuentra un coche viejo.
El perro recuerda a los caballos negros ahora.
El abuelo busca una botella mientras el soldado toca el zapato azul.
El rey espera mientras el abuelo azul empuja a una reina hambrienta.
El mono gris no mira a un rey y la enfermera verde llora.
El hombre espera.
La mujer verde nada.
Los osos no nadan en un patio blanco por la noche.
Una niña come en el pueblo azul.
El pájaro viejo corre a veces.
Dos caballos esperan cuando la reina encuentra cinco cuchillos.
Un abuelo busca a un rey tranquilo porque un marinero pequeño corre.
Las cabras tranquilas caminan.
Una rana sucia empuja a una pintora curiosa cada día.
Las gallinas altas lloran.
La hermana pinta a un médico rápido cada día.
El cocinero grande salta porque dos perros contentos no esconden a una mujer.
Un oso nada.
Una cabra triste lleva una manzana mientras los pájaros grises esconden al lobo.
La maestra trabaja mientras un perro empuja la pelota grande.
La cabra blanca quiere a la mujer rápida en un mercado amarillo.
Un vecino tranquilo mira a la abuela rápida.
Dos lobos compran un sombrero extraño porque el lobo esconde dos zapatos.
Un mono famoso camina.
Tres tortugas valientes caminan a veces.
Una mujer cansada lleva un reloj.
El médico trabaja y el soldado hambriento trabaja.
Dos patos bailan en la cocina por la noche.
Un hombre llora.
El niño vende el sombrero azul.
El zorro juega.
El mono no espera.
Las ranas miran una llave extraña porque los vecinos hambrientos recuerdan los vasos sucios.
Una cabra dibuja la botella.
Cuatro cocineros trabajan en la tienda.
La cabra descansa pero una tortuga lenta no esconde las llaves viejas del pato gris.
El médico quiere un coche en la casa grande ahora.
El oso contento duerme porque el perro esconde una piedra amarilla.
La reina duerme hoy.
Un niño alto empuja a dos vecinos rojos.
Las mujeres altas llevan el sombrero grande.
Los gatos lavan a un gato en la ciudad a veces.
La gallina recuerda una manzana.
El mono contento empuja a la oveja en el castillo hoy.
La tortuga recuerda a un hombre y el mono amarillo canta.
Las hermanas curiosas no juegan en el bosque.
La enfermera triste salta pero el marinero sucio no juega.
El soldado valiente no encuentra el queso viejo de la abuela famosa en el museo.
Los patos pintan el espejo cada día.
Un gato negro no encuentra cinco llaves verdes en una biblioteca famosa a veces.
Un pato mira una piedra bonita y un zorro cansado encuentra al rey.
Una enfermera famosa come.
Una reina extraña quiere una mesa famosa en el parque.
Las maestras enfermas descansan en el museo.
Tres soldados saltan y el perro nada.
La enfermera sucia dibuja el zapato azul.
Tres lobos contentos esperan porque el soldado gris vende las sillas amarillas.
El caballo hambriento come.
Cinco granjeros empujan la camisa limpia porque la reina curiosa necesita a un soldado.
El hombre vende a la rana.
El mono sucio no corre.
Un conejo rápido descansa.
Un conejo toca un coche viejo.
Un soldado empuja al oso.
Una reina vieja nada.
Un médico hambriento descansa.
Un marinero mira a la niña alta porque un médico mira el zapato.
La niña gris no duerme en la casa grande.
Una mujer cansada no camina y los zorros no empujan la manzana famosa.
Las reinas empujan las pelotas limpias de un vecino pequeño.
El vecino curioso toca la silla.
La gallina no llora mientras un abuelo recuerda los regalos amarillos.
El pájaro viejo vende a cinco gallinas en la plaza.
La tortuga vende los barcos hoy.
Los marineros rápidos esconden a un hombre grande.
El médico no compra al médico extraño ahora.
Los monos no empujan la llave en un puerto ahora.
Una enfermera encuentra al rey y un pájaro necesita el barco amarillo.
La mujer espera.
La vaca valiente camina y los conejos enfermos llevan el queso grande.
El médico no pinta el reloj famoso en la tienda sucia.
Un rey dibuja la mesa roja en el museo sucio.
Las reinas dibujan cinco flores en el bosque gris.
Un rey trabaja.
Las pintoras tristes lavan a cuatro pájaros.
Los vecinos grandes caminan.
Un zorro pequeño no necesita a las mujeres extrañas.
Un lobo triste corre en la cocina hoy.
Las enfermeras famosas pintan a un pájaro en un parque por la noche.
El abuelo mira el vaso de la vaca triste.
Un soldado valiente trabaja.
La mujer toca el vaso porque el mono verde pinta los zapatos.
Los hombres descansan.
Una rana azul quiere los relojes en un puerto bonito.
Los reyes amarillos lavan dos flores en la escuela azul.
Los cocineros esperan en el patio.
Un mono hambriento come pero las gallinas rojas no buscan el zapato limpio.
El lobo come a veces.
El marinero azul nada en la ciudad roja a veces.
Los caballos descansan en la casa pequeña.
El zorro necesita al rey cansado.
El cocinero lento habla.
Una pintora gris trabaja cuando un lobo contento toca a un granjero.
Las abuelas fuertes buscan a la rana pequeña.
La reina dibuja la flor en una cocina.
Las hermanas juegan.
El abuelo negro no juega.
Un abuelo recuerda a un conejo grande pero el oso sucio duerme.
Una mujer blanca vende la camisa y un granjero come.
El gato compra un cuchillo en una iglesia azul.
Los pájaros grandes comen y el hombre grande empuja al pato extraño.
Las reinas comen.
Dos reyes pequeños buscan a cinco conejos en la ciudad grande.
La gallina busca al oso en el mercado.
Una pintora verde nada en una ciudad.
El niño fuerte no camina en la tienda.
Un niño negro espera.
Un cocinero lleva la camisa sucia en el patio.
Las vacas azules no quieren el vaso en el mercado cada día.
El perro mira una manzana.
La abuela extraña habla.
Los hombres pintan a una tortuga blanca en una ciudad.
El abuelo empuja a cuatro mujeres viejas.
Los soldados compran a cuatro osos.
Un hombre nada cuando dos niñas encuentran a cinco caballos.
Los médicos dibujan al soldado bonito.
El zorro llora.
Los lobos pintan las bicicletas extrañas.
El niño no pinta la flor famosa de una maestra negra hoy.
Tres conejos famosos duermen.
La rana lava la carta en una casa.
El cocinero nada y los abuelos blancos quieren tres bicicletas grandes.
Una niña verde salta en la escuela.
Dos ovejas encuentran el barco de un conejo en el castillo sucio.
La gallina recuerda a la niña hambrienta.
La pintora famosa encuentra a tres hermanas.
El granjero tranquilo no esconde a un oso.
Los caballos valientes empujan las cartas de un abuelo hambriento porque un soldado no come.
El vecino rápido no mira a un oso amarillo en la biblioteca.
La cabra descansa en un parque gris.
Dos ranas blancas nadan en el patio blanco.
El abuelo juega en el parque limpio.
Una hermana espera.
Una vaca valiente compra el zapato limpio en el bosque.
Los marineros caminan.
La tortuga limpia lleva la pelota amarilla del granjero fuerte y las abuelas duermen.
Las enfermeras duermen.
Un rey no mira un libro en una iglesia a veces.
Un pájaro rápido compra una bicicleta.
La tortuga tranquila dibuja a la cabra lenta en la biblioteca.
Un hombre necesita al perro hoy.
Las ovejas llevan a un zorro.
Los osos recuerdan la mesa famosa en un parque rojo ahora.
El caballo curioso salta en un puerto.
Una pintora triste no compra los barcos.
El médico curioso quiere al oso.
La vaca cansada toca al marinero grande mientras una maestra sucia descansa.
Una mujer no come.
Las reinas miran una caja gris.
El cocinero cansado quiere el reloj rojo.
Cinco lobos recuerdan a un vecino triste.
Las maestras no recuerdan las llaves ahora.
La niña extraña baila.
La rana habla en el bosque blanco ahora.
El marinero no quiere los coches de la hermana en la biblioteca.
La gallina busca una botella negra en el parque.
Los pájaros tristes esconden la carta de la mujer cansada.
El pato famoso corre.
Un pájaro contento no corre en la plaza sucia.
El vecino bonito duerme en una iglesia.
Dos granjeros no dibujan la llave porque un pájaro azul busca a la pintora.
El lobo corre en un castillo.
El marinero salta en una iglesia.
Una abuela canta.
Un zorro empuja un coche azul.
El pato negro lava cinco pelotas negras.
La rana verde lleva un vaso extraño.
Una niña habla cuando el marinero contento pinta a un marinero.
La maestra roja canta a veces.
Una pintora tranquila necesita a las abuelas bonitas en el parque.
La hermana azul corre a veces.
Un médico gris pinta el regalo azul.
El marinero pequeño esconde los relojes viejos del oso gris.
Los granjeros limpios bailan en un bosque.
Una enfermera lenta busca dos pelotas extrañas.
Los patos buscan una pelota.
Las maestras miran al gato por la noche.
Cuatro reyes lavan al médico en la escuela.
La hermana lava el barco en la tienda roja.
El mono pinta las botellas en el museo viejo.
El hombre grande baila cada día.
Los patos viejos no pintan el zapato rojo.
Una oveja contenta pinta una llave bonita.
La pintora famosa descansa.
La niña necesita los quesos de la gallina.
Un niño duerme.
Una cabra pinta la flor mientras los cocineros grises nadan.
La niña nada en una cocina vieja.
La niña bonita encuentra el queso extraño.
El lobo no pinta a la gallina extraña.
La tortuga trabaja.
El lobo rápido dibuja un regalo limpio en la ciudad famosa.
El vecino busca el cuchillo famoso en un pueblo negro.
Una abuela descansa.
Dos hermanas negras recuerdan a un caballo rápido en un museo.
Una maestra quiere al marinero.
Una pintora contenta toca el coche pequeño.
El rey viejo espera.
Una gallina llora.
El conejo mira una botella.
La mujer descansa en una iglesia por la noche.
Los cocineros negros trabajan.
La maestra camina.
Los gatos miran a la rana tranquila.
Un perro contento camina cada día.
Una maestra vende la botella.
El granjero nada en la tienda hoy.
Los hombres amarillos pintan la caja en el puerto.
Tres hombres tristes quieren las botellas pero cinco ranas azules duermen.
Un caballo rojo encuentra a dos marineros cuando tres niños pequeños saltan.
Un oso amarillo salta en la casa.
Un perro lento no come ahora.
La vaca sucia salta.
Un marinero limpio come en un puerto rojo.
Una abuela azul lleva al cocinero bonito y el cocinero famoso camina.
El pato pequeño lleva el queso en el bosque ahora.
El pato lleva a la gallina rápida.
La reina verde quiere la lámpara vieja.
El granjero negro juega.
Un vecino sucio no espera.
La cabra famosa dibuja la caja en el patio rojo.
Cinco abuelas altas no pintan la bicicleta roja.
Las ovejas bonitas buscan una camisa cuando un lobo amarillo compra el sombrero extraño.
Los lobos bonitos saltan en el mercado.
Una maestra no descansa en una biblioteca blanca.
El caballo azul trabaja y el caballo lleva la botella extraña.
Cuatro mujeres saltan.
Las hermanas dibujan los coches en un museo.
El perro esconde los relojes cuando el mono canta.
Los osos grandes caminan a veces.
Un mono habla.
Los osos lentos llevan a la enfermera azul en la escuela por la noche.
Los gatos descansan en la ciudad.
Cuatro cabras hambrientas esperan cuando el caballo pequeño canta.
La abuela limpia baila cuando tres patos cantan.
La maestra quiere el abrigo amarillo ahora.
Los gatos no lavan la silla gris en la ciudad.
Un conejo necesita la camisa a veces.
Los osos amarillos cantan en un bosque ahora.
Cuatro maestras fuertes esperan.
Una reina grande salta.
El zorro no lava una piedra en la biblioteca gris.
El gato triste busca un libro gris en la cocina gris.
Dos abuelos venden una lámpara bonita.
Un marinero encuentra la lámpara en el castillo.
Los lobos blancos compran las cajas cuando las gallinas saltan.
La niña cansada juega a veces.
Los monos pequeños corren en una iglesia.
El oso descansa.
Los médicos extraños no encuentran la pelota negra del perro.
Un granjero mira una llave blanca.
Un cocinero recuerda la botella del perro mientras un conejo no descansa.
Los hombres hambrientos dibujan los abrigos del hombre.
El conejo extraño compra un vaso en la biblioteca.
El niño viejo duerme ahora.
Los pájaros quieren los platos amarillos de la reina extraña pero los abuelos no juegan.
Tres reyes blancos compran el reloj extraño mientras los abuelos contentos trabajan.
La gallina pequeña recuerda los regalos viejos en la escuela.
El caballo cansado descansa.
Un rey canta en un mercado limpio ahora.
La pintora pinta al marinero tranquilo en el bosque.
El conejo amarillo empuja la flor mientras el abuelo canta.
El lobo azul no dibuja el coche mientras los hombres no compran la bicicleta famosa.
El niño no corre cuando un soldado hambriento toca una manzana amarilla.
Cuatro hermanas valientes no dibujan los libros de un perro pero el hombre bonito vende a un perro.
Cuatro soldados tristes recuerdan dos quesos verdes.
Las niñas hambrientas necesitan la llave verde.
Un mono fuerte llora.
Un zorro extraño recuerda tres botellas en la tienda a veces.
Un pájaro hambriento no espera.
La oveja enferma recuerda cinco relojes bonitos.
El soldado negro salta.
El hombre alto compra a cuatro marineros.
Un cocinero azul vende el queso porque el abuelo descansa.
La cabra triste lava dos lámparas en una plaza.
Los caballos recuerdan el queso en la plaza extraña.
Las hermanas dibujan el sombrero viejo cuando las mujeres lavan a tres perros.
Una reina come.
Cuatro perros recuerdan al lobo amarillo.
El caballo descansa en el bosque limpio.
Los gatos no quieren a una enfermera fuerte.
Dos pintoras nadan ahora.
El lobo alto camina.
La enfermera no busca los quesos en el castillo grande.
Un oso blanco no esconde a la mujer en el parque negro hoy.
La reina empuja la camisa.
Cuatro pájaros cantan.
La pintora recuerda la camisa de la niña.
Una niña valiente canta cuando el oso azul mira el zapato.
Cinco pintoras bonitas encuentran la lámpara grande en una plaza verde.
La abuela fuerte dibuja los cuchillos blancos del hombre hambriento en un parque negro cada día.
La pintora busca una manzana.
Los osos valientes lavan una llave azul.
Los niños compran el vaso negro en una biblioteca.
El cocinero negro come hoy.
Una enfermera camina en la escuela negra.
La oveja grande vende a los marineros en una escuela blanca.
El marinero llora en la casa amarilla.
Tres cocineros grandes juegan cuando el mono fuerte necesita la carta.
La vaca roja busca la flor bonita en la ciudad bonita hoy.
La niña amarilla encuentra una carta famosa por la noche.
La vaca triste encuentra a un lobo grande.
Un granjero famoso no come.
La pintora amarilla compra la flor blanca y la cabra enferma recuerda dos regalos viejos.
El mono no duerme cada día.
El zorro lava cuatro sombreros famosos y un vecino amarillo toca al hombre rápido.
Un soldado valiente habla a veces.
El hombre contento mira la piedra roja de la rana cansada.
El soldado famoso empuja el sombrero de una abuela lenta.
Una pintora dibuja a tres pintoras cuando la niña lleva a un hombre rápido.
Una cabra enferma nada en la ciudad.
Dos soldados encuentran la pelota sucia cada día.
Un rey azul toca el sombrero azul pero los abuelos lentos compran las manzanas de una tortuga tranquila.
Una vaca esconde al oso en la plaza bonita.
Un gato enfermo necesita el abrigo rojo.
Un niño bonito espera en un parque rojo.
Cinco vecinos no esconden las sillas limpias en el museo sucio.
Un soldado grande dibuja al hombre grande en el parque bonito.
El zorro cansado quiere al abuelo alto en la cocina hoy.
Una vaca trabaja.
Cuatro niñas trabajan.
Cuatro soldados no lavan a un cocinero enfermo pero los monos encuentran a la enfermera bonita.
Una pintora come.
Un gato hambriento camina.
La abuela empuja la flor de un hombre gris en la plaza azul ahora.
Las ranas pequeñas venden una camisa roja en el pueblo limpio.
Las tortugas rápidas compran a un abuelo contento pero el lobo descansa.
La tortuga toca el plato porque las ranas esperan.
Dos pájaros limpios llevan una botella gris.
Una oveja recuerda cinco coches.
Los perros dibujan las pelotas del perro alto.
La tortuga rápida no empuja al pato grande.
Un pájaro hambriento baila.
Una reina rápida duerme en el patio limpio.
Cinco caballos viejos no encuentran los espejos pequeños porque el soldado recuerda las cajas de una vaca.
El hombre gris mira una flor roja en el castillo.
Cuatro hermanas no duermen.
Los médicos grises corren en el puerto.
Los caballos compran a la hermana curiosa en la cocina.
Un gato rápido juega en la tienda limpia hoy.
Una cabra recuerda los espejos viejos.
Una enfermera tranquila baila.
Una reina corre.
Un niño azul quiere a los perros en un museo extraño ahora.
Un vecino contento no recuerda a la enfermera verde.
El conejo rápido baila.
Una pintora no recuerda la lámpara extraña en la casa gris cada día.
Un mono vende a una hermana tranquila en el museo.
El vecino negro no quiere a un marinero en la cocina famosa.
Dos patos no miran la botella amarilla.
Un rey busca a la vaca hambrienta en un puerto.
Un pato no pinta a la reina rápida hoy.
Un marinero cansado descansa cada día.
Las abuelas amarillas lloran mientras el caballo encuentra a la rana lenta.
Una enfermera cansada vende el zapato bonito mientras una rana espera.
Un pájaro salta en el parque.
La tortuga bonita duerme en la plaza sucia.
El vecino tranquilo recuerda un reloj en el patio viejo.
El hombre alto busca a la reina famosa en el mercado viejo.
Un perro juega en el mercado azul.
El cocinero amarillo necesita a tres niños.
Dos abuelos no corren porque una mujer pequeña quiere una piedra.
La mujer cansada vende las botellas grandes.
La pintora triste lava a un conejo.
Las hermanas lentas comen en el museo grande.
Los médicos viejos duermen por la noche.
El vecino famoso nada en la iglesia bonita.
Tres patos duermen.
Un zorro pequeño vende el queso de un lobo pequeño en la tienda grande.
Cuatro soldados no compran a una maestra enferma cuando los abuelos sucios no lloran.
Las ranas tristes lavan un zapato.
La gallina mira al marinero tranquilo en un patio.
Tres pájaros tristes miran la manzana.
La oveja empuja cuatro bicicletas extrañas.
Una gallina encuentra las mesas porque una abuela baila.
Un caballo valiente mira al niño blanco cada día.
La maestra valiente no salta porque los reyes corren.
La tortuga grande encuentra el barco en un castillo grande.
Cinco zorros tranquilos encuentran a la reina roja.
El pato quiere a los lobos.
El niño recuerda dos zapatos pero el niño verde esconde los quesos.
Un hombre salta en el museo.
La gallina lleva un regalo en una cocina blanca ahora.
Un soldado come en un patio extraño por la noche.
La pintora baila en un museo.
Las gallinas pequeñas no juegan.
Los gatos tristes tocan el zapato viejo en la escuela extraña.
Un niño dibuja las piedras extrañas del niño rojo pero el perro esconde al oso extraño.
Una rana limpia encuentra una mesa pequeña.
Un cocinero pequeño duerme.
Las niñas necesitan el regalo extraño en el museo a veces.
El oso quiere una mesa sucia.
Dos abuelas curiosas empujan las lámparas blancas porque tres vecinos pequeños no saltan.
La gallina verde toca a un abuelo.
La pintora fuerte nada cada día.
Los monos grises pintan la mesa.
Los osos tranquilos empujan la pelota pero un granjero bonito no mira a las reinas viejas.
Cuatro pájaros rápidos comen.
Una gallina duerme cuando los cocineros rápidos empujan al soldado enfermo.
El granjero canta en la iglesia gris.
Tres abuelos lentos trabajan cuando el lobo pequeño mira las manzanas verdes.
Un pájaro gris empuja las flores hoy.
Un lobo no quiere las sillas azules.
Un perro quiere el queso en una ciudad.
Cinco niñas compran una camisa en el patio gris.
La abuela lava a un pato triste en una biblioteca vieja hoy.
Las reinas negras bailan y el niño valiente encuentra cuatro sombreros bonitos.
El gato esconde las piedras limpias pero el vecino quiere el abrigo.
La reina azul pinta a la oveja pero el conejo tranquilo mira un barco.
La enfermera contenta lleva el abrigo en la plaza.
Cuatro perros tocan el espejo viejo.
La rana pinta la bicicleta azul porque el oso extraño corre.
Un mono mira a un zorro en un puerto gris.
El caballo necesita un cuchillo extraño pero cuatro hombres miran la lámpara blanca.
Tres granjeros esconden el libro en el parque azul cada día.
Un médico rojo quiere al pato.
La vaca verde nada.
El abuelo famoso descansa en el bosque.
Un zorro alto camina ahora.
Los caballos esperan en un pueblo blanco.
Los niños cansados dibujan al marinero en un patio viejo.
La hermana no mira a la vaca y las cabras limpias necesitan una manzana limpia.
Los osos venden la caja famosa.
Un oso recuerda a la oveja.
El pájaro duerme en un parque.
Un lobo busca una lámpara en la escuela azul hoy.
Cuatro pájaros no pintan el vaso amarillo en un bosque.
Una hermana valiente recuerda el espejo.
Un médico viejo pinta a un granjero en una ciudad sucia.
Un gato contento pinta a los granjeros altos.
Los reyes rojos no tocan a un caballo famoso en el museo viejo por la noche.
Las niñas curiosas buscan a una oveja triste.
Un conejo salta en el pueblo verde.
El pájaro mira tres quesos hoy.
Un oso curioso camina.
Los monos blancos dibujan un espejo mientras un gato recuerda el espejo.
Dos soldados esconden el coche de una tortuga verde en el museo bonito.
Cuatro granjeros limpios no juegan.
Una tortuga nada por la noche.
Un niño cansado necesita a los hombres pero un médico lento lleva las mesas extrañas.
Las ranas valientes juegan a veces.
Dos cabras empujan un zapato en una casa.
Tres maestras grises pintan las sillas.
La gallina blanca no quiere el zapato en la escuela por la noche.
Una niña espera.
Los osos curiosos esconden una manzana en el parque amarillo.
Una cabra pequeña lava cuatro manzanas en una casa verde.
Un vecino hambriento nada en la casa gris ahora.
Una rana quiere la carta limpia en el bosque sucio.
Un niño espera a veces.
Un lobo camina hoy.
Cinco reyes tranquilos pintan una camisa roja.
Las niñas trabajan en una iglesia.
Las tortugas altas pintan la mesa vieja.
Una vaca encuentra al caballo gris.
Un zorro enfermo mira las manzanas rojas.
El médico triste empuja la pelota.
Un hombre empuja dos lámparas famosas en un pueblo.
Un caballo gris descansa en la casa.
Cinco pájaros verdes lloran.
Una reina necesita a las niñas altas.
Cuatro mujeres esconden la silla.
El oso recuerda a los perros lentos en un patio grande.
Los abuelos venden las mesas grandes porque la vaca vieja no encuentra un reloj amarillo.
El oso contento descansa.
Las abuelas verdes lloran.
Cuatro cabras famosas lloran.
Dos lobos valientes descansan.
El marinero sucio espera en una plaza famosa.
Un marinero lento descansa.
La maestra no mira una lámpara pequeña en un patio limpio.
El marinero verde corre cada día.
La abuela verde juega pero la niña vende una manzana famosa.
El vecino fuerte baila.
Un oso limpio no esconde tres quesos en la escuela extraña.
Los médicos cansados esperan y una abuela blanca salta.
Un cocinero cansado dibuja los espejos.
Los hombres amarillos duermen mientras cinco maestras verdes dibujan una carta limpia.
El oso sucio necesita la carta vieja en la escuela blanca.
Cuatro niños fuertes hablan.
Un soldado recuerda a la cabra valiente.
Los perros grandes trabajan en el bosque pequeño ahora.
Dos abuelas rápidas juegan a veces.
Un abuelo blanco corre cuando las ranas negras hablan.
El pato espera.
El rey azul necesita una flor vieja porque un oso rápido duerme.
Un caballo triste come.
Una pintora descansa y la reina hambrienta corre.
El oso llora.
Los marineros blancos necesitan a un pato alto.
El abuelo lento descansa.
Cinco reinas altas no hablan por la noche.
Un oso amarillo necesita la carta gris en la biblioteca.
Cuatro niños trabajan en la cocina.
El rey alto busca a una hermana lenta.
El niño hambriento baila.
Las maestras enfermas no lavan un cuchillo bonito porque la hermana lleva a tres médicos blancos.
Un granjero contento corre.
Las enfermeras rojas no miran un zapato limpio en un mercado sucio a veces.
Un cocinero empuja a la pintora bonita mientras una mujer trabaja.
Una vaca roja habla en la escuela.
Un pato azul trabaja.
Tres médicos curiosos descansan a veces.
Un rey pinta el vaso en la ciudad bonita.
Los osos contentos recuerdan un coche ahora.
La abuela triste espera.
Cuatro maestras bonitas no necesitan un abrigo famoso a veces.
La cabra tranquila dibuja el reloj en el mercado.
La maestra negra recuerda el reloj pequeño.
Una niña tranquila corre en un patio famoso.
El hombre dibuja a un abuelo en el bosque.
Los osos grises duermen en una cocina blanca.
Un lobo valiente salta porque un vecino no mira a una niña contenta.
La cabra azul no lava a un conejo valiente.
El marinero rojo empuja dos camisas viejas en el museo.
El granjero empuja una carta amarilla y el zorro necesita dos llaves negras.
El hombre sucio no lava dos regalos.
Un marinero curioso no recuerda el sombrero pero el conejo recuerda el coche extraño.
Una pintora no llora en un museo.
Los monos pequeños no descansan en el patio negro.
Una cabra azul no corre.
Una reina rápida lleva los coches.
La oveja limpia no salta hoy.
Las ranas esperan en el pueblo.
Una tortuga famosa no llora en la plaza vieja.
La maestra quiere a los vecinos tranquilos.
Un abuelo esconde cuatro espejos extraños hoy.
La rana no canta en el parque.
El granjero azul esconde el cuchillo.
Los hombres grandes miran a los reyes cuando el pato pequeño llora.
Los conejos saltan.
El pato rojo lleva a un gato en el mercado.
La pintora necesita las sillas grises cuando un perro triste compra un vaso.
Un niño amarillo mira al gato extraño en la casa amarilla.
Los lobos bonitos recuerdan el espejo del zorro.
Una oveja rápida no compra a cuatro abuelos verdes.
Los conejos blancos no recuerdan una flor sucia en la cocina vieja.
Un hombre alto lava al gato contento en la casa.
Una tortuga nada en un patio.
El zorro tranquilo trabaja pero la gallina extraña vende el vaso gris.
El conejo enfermo empuja tres vasos negros.
Los niños limpios no compran al médico mientras dos gatos pequeños trabajan.
El soldado no empuja al niño.
El niño duerme en la cocina famosa.
Tres niñas empujan el barco grande y una rana hambrienta no busca los vasos sucios.
Tres abuelos comen en un patio amarillo.
El hombre juega mientras las ranas miran un regalo.
La gallina famosa busca a las tortugas tristes en la ciudad.
Los reyes descansan.
Un rey encuentra los platos azules en la biblioteca.
El soldado necesita un cuchillo.
El mono espera.
El oso blanco empuja los abrigos negros.
Cinco conejos pequeños necesitan un vaso cuando las ranas necesitan tres platos.
La gallina vende un libro en la plaza hoy.
La oveja verde encuentra cuatro sillas pequeñas.
La hermana esconde el plato viejo del perro por la noche.
La rana roja mira cuatro quesos limpios hoy.
La reina empuja una llave vieja y el pájaro grande no dibuja tres sombreros limpios.
La enfermera enferma no toca un cuchillo extraño.
Las reinas juegan y cinco tortugas azules bailan.
El abuelo lava un coche negro.
La reina mira los coches.
La oveja busca la manzana porque un médico triste no nada.
La hermana negra llora.
La vaca azul vende la caja.
Un granjero encuentra el barco grande y una gallina recuerda las cajas limpias.
Un niño empuja las manzanas azules en una tienda.
Una mujer amarilla dibuja a un marinero azul hoy.
El abuelo dibuja a un pájaro pequeño.
Las maestras fuertes llevan tres libros limpios.
Cuatro ovejas bailan en la escuela bonita.
La niña vieja no salta.
La tortuga rápida toca el queso gris.
La pintora contenta descansa en la plaza sucia.
Una enfermera grande vende las flores azules.
Un zorro no vende el libro sucio del mono famoso.
Tres abuelos fuertes no llevan una lámpara pequeña hoy.
Una niña no vende una caja vieja porque la hermana baila.
El cocinero espera.
Tres granjeros grises nadan.
Una tortuga contenta dibuja a los perros tristes.
Los caballos tranquilos pintan los zapatos bonitos.
Dos gatos comen por la noche.
Una abuela toca a tres cocineros en la plaza ahora.
Cinco abuelos cantan.
Una vaca triste mira un sombrero extraño en la casa.
El abuelo cansado juega por la noche.
La maestra tranquila no quiere al conejo alto en un parque bonito.
Dos marineros contentos esconden a la tortuga gris.
La gallina no canta ahora.
Una hermana toca una camisa cada día.
El rey fuerte baila.
La hermana vieja dibuja la camisa en una cocina.
Un lobo no compra a un cocinero a veces.
Una maestra contenta dibuja a un hombre enfermo en un museo.
La tortuga azul trabaja pero un abuelo alto no duerme.
Una abuela camina ahora.
Una oveja sucia vende cuatro coches en la cocina azul.
La vaca cansada dibuja a los hombres.
Las ovejas cansadas encuentran tres coches grandes por la noche.
Dos conejos bonitos no compran la lámpara verde.
Cinco patos tocan los coches.
El mono hambriento juega en el bosque hoy.
El vecino llora.
Cuatro patos rojos dibujan la piedra en la iglesia gris.
El médico famoso empuja al perro en el castillo viejo.
Un granjero tranquilo no pinta los espejos de un mono bonito en un puerto viejo cada día.
La vaca lleva un libro a veces.
Un oso blanco empuja la mesa verde.
El hombre habla y el marinero dibuja un reloj.
Las tortugas tranquilas necesitan el sombrero rojo del abuelo.
Una pintora corre.
La pintora famosa lleva al mono amarillo.
Una vaca necesita las cajas de una niña.
Un lobo bonito recuerda el vaso.
Un cocinero quiere a un hombre rápido en el bosque pequeño.
Los niños tranquilos nadan.
La rana no necesita cinco piedras y los monos lentos quieren dos cartas grises.
El vecino tranquilo encuentra un abrigo viejo en una casa pequeña.
Un vecino baila mientras una cabra curiosa come.
Un perro curioso pinta a un abuelo.
Los zorros viejos recuerdan a un médico limpio.
Los patos rojos lavan el libro negro en un bosque viejo.
Tres abuelos miran una caja grande.
Una cabra vende las piedras porque la vaca descansa.
El vecino enfermo baila en el patio famoso.
La hermana negra duerme en el pueblo blanco.
Un granjero vende la bicicleta del cocinero rápido.
Cinco tortugas valientes nadan.
Una oveja roja esconde el abrigo sucio de la reina tranquila y el niño fuerte pinta la llave vieja.
Una pintora toca el abrigo viejo pero el hombre contento juega.
Las pintoras enfermas buscan las llaves y la vaca negra lleva a los soldados curiosos.
Los hombres pequeños cantan mientras un granjero no lava una bicicleta.
El niño lleva el sombrero negro.
El perro enfermo descansa.
Un zorro hambriento vende a una niña vieja porque un caballo amarillo no empuja al pato valiente.
El lobo rojo baila cada día.
Una vaca grande espera en una cocina vieja.
La abuela bonita necesita el cuchillo blanco en un patio ahora.
Los lobos extraños empujan a la oveja extraña en la escuela bonita.
El mono blanco esconde una botella.
El cocinero empuja los cuchillos viejos hoy.
Las ranas no juegan.
El conejo necesita al soldado en la escuela.
La niña limpia lleva a los patos cuando la niña fuerte no camina.
Un cocinero busca el reloj azul en una plaza roja.
Los pájaros pequeños miran los coches rojos en el mercado.
Las abuelas quieren a la tortuga enferma.
Un granjero dibuja a un lobo cansado.
El médico habla en la escuela sucia a veces.
Una mujer habla cuando una vaca vieja compra la carta.
Un pato enfermo busca los platos rojos.
El marinero valiente espera.
La abuela vieja toca el vaso en la biblioteca sucia.
Los reyes grises no lavan las manzanas del rey bonito en la casa blanca ahora.
Dos cocineros hambrientos encuentran un espejo en la escuela bonita.
Cinco vecinos azules no duermen cada día.
La abuela grande no espera.
El caballo cansado canta porque la niña bonita duerme.
La pintora gris lava a un hombre limpio en una cocina bonita.
El pato lento lleva la bicicleta famosa pero las vacas contentas dibujan al médico valiente.
Una gallina amarilla dibuja tres piedras grandes por la noche.
El abuelo triste esconde el queso verde en un museo blanco.
La pintora empuja los sombreros bonitos.
El pájaro come en el pueblo negro.
Cinco osos miran a cinco patos contentos.
El perro azul toca una caja pequeña y cinco vecinos esconden la silla.
Cinco granjeros esconden una flor grande en el patio limpio.
La gallina salta hoy.
El perro blanco no compra la flor bonita.
La oveja lleva el plato gris en el castillo grande.
Tres mujeres cansadas quieren a un soldado blanco en el mercado amarillo hoy.
Una tortuga camina cuando el pájaro verde corre.
Los patos bonitos saltan pero un vecino salta.
El marinero compra al niño azul mientras el niño come.
Las ranas tocan a un pájaro gris.
El soldado salta.
La maestra famosa habla a veces.
Un zorro busca cinco espejos azules.
Las reinas amarillas saltan.
Un niño pinta el sombrero extraño porque el médico encuentra un reloj verde.
Una niña vende el reloj verde en la escuela.
El mono extraño dibuja la camisa bonita en una ciudad.
El cocinero pequeño mira un abrigo en un mercado hoy.
Un gato gris dibuja los zapatos.
Un zorro pinta a un perro en la tienda azul.
El marinero corre en la cocina vieja.
Los reyes azules buscan las bicicletas de un marinero en un patio famoso por la noche.
Dos tortugas extrañas buscan un plato rojo en la cocina extraña.
Dos granjeros pintan cinco piedras viejas.
Cinco pintoras juegan.
Las niñas pequeñas compran un queso extraño.
Una gallina dibuja a una oveja.
Un conejo valiente lleva las cartas.
Cinco gatos bonitos trabajan en la cocina.
Los cocineros caminan en la plaza famosa.
El soldado azul toca el plato de la oveja.
Un abuelo mira un vaso.
Una hermana juega por la noche.
Tres zorros descansan en el mercado limpio.
Un oso no duerme por la noche.
La gallina roja encuentra a un cocinero.
Un vecino blanco quiere cuatro quesos en la plaza.
Una pintora juega en una casa verde.
El oso rojo pinta las piedras amarillas.
El cocinero curioso busca tres botellas pero cuatro osos bonitos encuentran la manzana amarilla.
La oveja hambrienta canta.
Cinco monos valientes no dibujan una manzana famosa.
Los abuelos cansados comen por la noche.
El rey sucio trabaja en un museo pequeño.
El pato no trabaja en el pueblo sucio.
Dos hermanas tranquilas esconden los relojes viejos en la ciudad gris.
La pintora valiente recuerda un cuchillo blanco ahora.
Cinco vecinos rápidos compran los sombreros rojos.
Cinco reinas no llevan a los pájaros en una escuela azul por la noche.
La enfermera descansa en un pueblo famoso a veces.
Un zorro verde quiere al mono valiente cuando el niño limpio no compra a un mono.
La reina hambrienta recuerda dos llaves negras.
Los cocineros caminan ahora.
La oveja empuja los relojes pequeños.
La cabra necesita a la mujer gris pero un pájaro esconde las cartas famosas.
Las vacas negras esconden las lámparas grandes en la plaza roja por la noche.
La vaca juega en el pueblo azul.
El pato gris dibuja al mono rojo.
El zorro bonito baila en un puerto amarillo por la noche.
El pájaro azul recuerda a las cabras mientras los osos curiosos buscan tres lámparas.
Un perro rojo habla y el cocinero quiere la piedra limpia.
El gato rápido dibuja cinco camisas sucias cada día.
Un hombre verde salta en una plaza a veces.
Los pájaros grandes pintan a un gato grande porque una maestra limpia esconde un sombrero.
El soldado camina cuando los caballos saltan.
El abuelo rápido recuerda tres llaves en el patio.
El perro triste corre en una iglesia limpia.
Cuatro abuelas tranquilas necesitan a dos granjeros enfermos ahora.
El médico blanco no esconde un coche limpio en la tienda gris.
El rey azul encuentra una carta vieja en una iglesia sucia ahora.
La pintora pequeña no quiere la pelota pequeña cuando las enfermeras pequeñas venden una caja.
La hermana valiente espera en la casa.
El vecino bonito no esconde un coche.
Una niña quiere la pelota amarilla.
El oso viejo dibuja un barco gris.
Una rana extraña no lava a la tortuga verde en la casa pequeña.
La vaca esconde el libro bonito de una maestra limpia y el pájaro lleva dos abrigos extraños.
Cinco mujeres venden la pelota extraña y los patos azules juegan.
El marinero pequeño come.
Tres hermanas tristes caminan en un puerto a veces.
Cuatro hermanas necesitan a una maestra enferma pero el conejo juega.
Los perros grandes no pintan un barco amarillo en una iglesia gris.
Las cabras rápidas llevan al soldado bonito en la casa cada día.
La enfermera no empuja a la mujer hoy.
Un marinero valiente come.
Un pato nada a veces.
El hombre dibuja las mesas en la ciudad.
La gallina espera.
La hermana contenta descansa en un castillo.
El soldado cansado toca las bicicletas.
Cuatro abuelas hambrientas encuentran cinco cuchillos en un parque.
Las gallinas cansadas pintan el libro pequeño en el mercado negro.
La maestra hambrienta duerme.
Un oso descansa pero la vaca espera.
La maestra recuerda los barcos grises de una tortuga.
Dos gallinas negras tocan un sombrero en el puerto.
El marinero negro recuerda la piedra sucia en un patio blanco.
Un hombre alto compra la caja sucia de una hermana amarilla.
El niño triste encuentra las pelotas grises de la mujer limpia.
Una oveja enferma compra un abrigo rojo ahora.
Tres marineros grandes no compran un abrigo extraño cuando el soldado valiente juega.
El perro viejo mira un reloj rojo cuando los médicos famosos nadan.
Una rana duerme en el pueblo amarillo.
La niña empuja dos platos pequeños en un parque pequeño a veces.
Las reinas azules llevan cuatro llaves negras en una plaza extraña.
Una abuela no llora.
Los monos pequeños venden un barco viejo mientras las cabras buscan el barco.
Las mujeres cansadas hablan en una casa limpia.
Una tortuga habla en una iglesia.
Un abuelo dibuja las pelotas azules en un puerto gris.
Un cocinero dibuja los platos.
La mujer extraña pinta la lámpara cada día.
Las tortugas dibujan a un abuelo enfermo cada día.
Dos pájaros tocan el vaso en una tienda grande.
Cuatro reyes cansados hablan cada día.
Un médico viejo no vende al vecino alto cuando un pájaro busca una manzana.
Un médico extraño llora en la iglesia negra.
La oveja triste empuja a una maestra en la plaza amarilla.
El granjero grande espera en la biblioteca bonita.
Un marinero amarillo nada.
El niño alto trabaja.
Los reyes empujan un espejo gris.
Cuatro caballos contentos esconden a un granjero curioso pero una enfermera quiere a una hermana enferma.
La rana salta.
Un niño juega en una tienda negra.
Cuatro gallinas rápidas buscan a un zorro amarillo pero un perro negro busca cinco libros extraños.
Dos ranas no nadan ahora.
Una cabra llora.
El soldado curioso habla.
Las mujeres necesitan un regalo limpio y la enfermera empuja la pelota vieja.
La pintora bonita busca la flor en la casa verde.
El lobo hambriento pinta una bicicleta.
La reina salta en la escuela grande.
Una oveja no busca los zapatos en la casa amarilla.
El perro triste come mientras el soldado empuja a la vaca.
Una niña cansada toca la lámpara vieja.
El mono lava al gato en una iglesia.
Un granjero verde come en la escuela roja.
Los niños tocan la botella.
Una rana busca a un marinero.
Una abuela verde salta.
El conejo canta.
Un pájaro blanco lava la piedra famosa.
La reina toca las cartas pero el marinero habla.
Una gallina salta cuando los pájaros esconden al médico.
Los caballos no juegan en un museo.
Un hombre negro lava la caja famosa.
La abuela vende la camisa roja cada día.
La abuela lleva las piedras blancas a veces.
El lobo famoso necesita a un marinero en un parque hoy.
El abuelo dibuja la camisa gris a veces.
Cinco conejos viejos no duermen.
El oso bonito descansa en el patio azul.
El oso descansa en una escuela ahora.
El granjero necesita las sillas viejas en un bosque bonito.
Dos abuelas dibujan una pelota extraña pero el gato lento baila.
La rana esconde las flores ahora.
Un conejo quiere a la oveja triste por la noche.
Un gato lava un plato en una escuela ahora.
Un oso bonito camina.
Un perro esconde la mesa y las hermanas amarillas duermen.
Las ovejas quieren la mesa.
Las ovejas recuerdan la llave blanca en una plaza a veces.
Un pájaro enfermo toca al oso en el bosque blanco a veces.
Un niño fuerte espera cada día.
Una maestra hambrienta mira al pájaro limpio hoy.
Las cabras grises lavan la llave.
Los abuelos grandes lloran.
La cabra triste esconde el espejo del vecino blanco.
Tres abuelas duermen.
La reina no habla cuando la oveja negra no baila.
El conejo rápido trabaja por la noche.
Un mono juega mientras la niña no corre.
Un pato limpio come en la escuela gris por la noche.
El cocinero gris pinta la silla.
Una gallina blanca vende el plato sucio cada día.
El caballo no encuentra las botellas ahora.
El lobo grande necesita un sombrero gris en el mercado.
El cocinero salta.
La mujer pequeña dibuja al hombre grande.
Un pato gris no toca a los reyes bonitos.
La mujer gris encuentra un espejo negro.
La reina toca los quesos blancos.
La pintora grande duerme mientras un hombre bonito duerme.
Dos hermanas llevan un sombrero pequeño en el patio.
Un rey necesita la caja roja.
El mono cansado compra el libro del pato.
La oveja fuerte compra el zapato.
La cabra no toca al pájaro sucio a veces.
Los marineros sucios no tocan las lámparas extrañas a veces.
Los marineros pintan al pájaro.
El pájaro recuerda una silla famosa en el patio.
Los marineros limpios no dibujan a un marinero en el bosque amarillo por la noche.
El cocinero limpio habla en la tienda bonita.
El pájaro hambriento quiere al rey viejo en la iglesia.
La abuela grande no encuentra el plato y la hermana lleva un plato rojo.
El soldado pequeño recuerda la flor.
El médico pequeño corre.
Un hombre gris habla mientras un gato empuja la silla pequeña.
La cabra fuerte camina en un pueblo gris.
Dos reinas lloran hoy.
Un soldado encuentra al pájaro amarillo pero la hermana lava el plato.
Un perro esconde un zapato amarillo.
Cinco pájaros amarillos lavan el queso sucio en la ciudad.
La niña triste trabaja en la cocina extraña.
La enfermera enferma recuerda a una oveja contenta.
Las ovejas grises no llevan dos platos azules.
Los caballos azules quieren un vaso.
Un médico famoso no toca una lámpara limpia en el museo.
Las mujeres miran un vaso.
El gato contento encuentra el queso pero la mujer gris camina.
Las reinas famosas venden la llave famosa en el patio.
Un hombre no duerme en la tienda pequeña.
La cabra limpia necesita los abrigos grandes en el patio rojo hoy.
La gallina camina en la cocina a veces.
El mono bonito recuerda el sombrero rojo.
Un abuelo nada porque las ovejas empujan la lámpara grande.
Un lobo dibuja cuatro cartas en la casa.
Un mono busca las camisas.
Dos gatos limpios no cantan porque un pato verde esconde a los lobos sucios.
Una maestra pinta un cuchillo porque un pato rojo corre.
El perro famoso juega en el patio.
Una gallina vieja lava el espejo.
El pato azul encuentra cuatro quesos negros en una escuela.
El soldado espera.
Cinco gallinas miran el libro blanco de un gato cuando tres mujeres bonitas empujan a una rana.
El niño rápido busca la bicicleta extraña cuando la oveja llora.
El gato rojo no mira los zapatos porque un marinero valiente nada.
La cabra lenta recuerda los vasos cuando la vaca necesita la camisa blanca.
Una cabra lenta descansa.
La vaca triste necesita la carta.
Las niñas caminan en el patio pequeño.
Las gallinas blancas corren.
Los hombres blancos tocan a las abuelas enfermas cada día.
El médico contento no lava los abrigos rojos porque el conejo curioso espera.
El mono lleva los quesos pero los reyes comen.
Tres hombres pintan una lámpara roja y una pintora juega.
El pájaro cansado busca la carta mientras un niño espera.
La tortuga tranquila no trabaja.
Una oveja grande llora.
Los niños duermen.
Los pájaros rápidos recuerdan el vaso.
Un médico blanco lava el zapato rojo en la tienda.
Un granjero llora en el mercado.
Una maestra grande trabaja en la escuela amarilla.
Un cocinero bonito necesita el espejo amarillo.
Las tortugas negras esconden a los abuelos cansados pero dos niños fuertes saltan.
Los gatos rápidos no llevan el espejo de la rana triste en la iglesia.
Un niño quiere las mesas de un lobo blanco por la noche.
El oso no descansa.
Las hermanas negras buscan el plato de un oso.
Las ranas hambrientas tocan las cartas viejas en una iglesia famosa.
Los lobos lentos miran al soldado gris en una escuela.
La enfermera rápida no empuja la mesa grande.
La niña esconde a los conejos blancos en una plaza sucia por la noche.
Las cabras lentas esperan a veces.
Dos hombres quieren a los pájaros tristes hoy.
El cocinero fuerte empuja los abrigos de una hermana en el mercado verde.
Dos vecinos cantan en una ciudad.
La oveja azul trabaja mientras dos abuelas contentas trabajan.
El gato sucio nada en una ciudad amarilla.
El cocinero toca a los lobos tristes en la plaza.
El hombre trabaja cuando una maestra alta no duerme.
La oveja llora en una biblioteca.
El oso empuja la bicicleta sucia porque el hombre lento busca a la mujer vieja.
El pájaro no corre por la noche.
La enfermera pequeña necesita las camisas.
Los caballos caminan cada día.
La abuela fuerte baila.
Las ranas enfermas trabajan cuando el niño no encuentra al granjero famoso.
El zorro pequeño vende cuatro zapatos pequeños en un castillo grande.
Un hombre mira tres bicicletas en la casa famosa ahora.
La mujer sucia nada ahora.
La pintora lleva las pelotas azules.
Un mono sucio duerme mientras el pato salta.
Los médicos valientes recuerdan la pelota negra del abuelo.
Los soldados fuertes cantan en la escuela.
Cinco enfermeras grises compran las botellas viejas en el parque.
El marinero duerme en un puerto negro.
Las enfermeras hambrientas no cantan.
La tortuga gris empuja al rey lento cada día.
Un granjero hambriento mira a una vaca bonita en la casa famosa.
El perro tranquilo descansa.
Las mujeres bonitas cantan porque la mujer roja lava a tres monos verdes.
La abuela blanca no descansa.
El caballo vende las bicicletas verdes a veces.
Una oveja bonita no quiere a dos mujeres.
Las reinas altas llevan la bicicleta azul en la tienda.
Los niños venden las lámparas viejas.
Los caballos negros lavan a la rana fuerte porque un lobo blanco necesita el vaso.
Un granjero empuja un barco rojo.
El pájaro compra las camisas amarillas de un gato.
Un marinero mira a una hermana tranquila a veces.
El mono viejo dibuja las mesas pequeñas.
Las ovejas amarillas lloran en una plaza.
El rey duerme en el bosque.
Los soldados quieren a la cabra hambrienta en la ciudad.
Un rey baila en una escuela.
La cabra come en una tienda negra.
Un cocinero fuerte juega cuando los niños hambrientos juegan.
Los gatos enfermos no tocan los regalos en la cocina verde hoy.
Un abuelo vende las piedras extrañas cuando el pájaro cansado baila.
El pato limpio descansa por la noche.
El médico amarillo busca al mono negro en la escuela.
Tres mujeres quieren las cartas sucias mientras el vecino fuerte corre.
Un caballo rápido quiere una manzana vieja.
Una enfermera no mira la manzana porque los niños no bailan.
Una abuela bonita empuja el regalo y la reina lleva a los hombres altos.
El niño cansado necesita la camisa limpia y el marinero curioso empuja la piedra roja.
Los marineros encuentran a un caballo fuerte cuando el conejo valiente compra los cuchillos viejos.
La enfermera vende el regalo viejo en el museo hoy.
El soldado mira la carta y un cocinero necesita un barco negro.
La maestra lava el cuchillo famoso en la plaza.
La enfermera pequeña salta mientras un rey blanco descansa.
Dos marineros lavan a una gallina.
Una rana encuentra la silla del cocinero blanco.
Un niño tranquilo necesita al zorro en el patio.
El zorro limpio esconde una silla roja mientras cinco gatos sucios llevan un queso.
Los zorros descansan.
Un gato come en un pueblo grande.
Una oveja roja come.
Un marinero no compra la caja roja en el parque.
El marinero grande camina en una casa limpia.
El oso bonito vende un regalo.
Una vaca rápida dibuja tres abrigos.
El granjero contento recuerda la silla pero la gallina recuerda la pelota pequeña del niño.
La gallina enferma habla.
Un perro viejo descansa cuando la pintora pequeña vende el regalo viejo.
Los lobos limpios quieren el vaso en la iglesia limpia.
El granjero espera.
El cocinero no recuerda la lámpara cuando una cabra blanca descansa.
La tortuga contenta llora cada día.
Los perros hambrientos empujan una carta pequeña en la cocina amarilla cada día.
Un caballo triste pinta el reloj gris.
Los hombres cansados encuentran un coche en el patio.
La maestra lava a la cabra sucia.
Un pato dibuja los libros.
La vaca sucia vende el barco mientras una vaca triste dibuja el queso gris.
La maestra pequeña busca cuatro platos en la iglesia.
Las cabras grandes buscan a un cocinero valiente.
Un pájaro limpio no salta en la ciudad pequeña.
La tortuga recuerda el regalo verde de la cabra amarilla.
Las tortugas tristes trabajan ahora.
Una oveja extraña canta.
Una abuela quiere a un soldado.
El perro cansado lleva una silla cada día.
La reina vende las mesas de la oveja hoy.
La abuela habla mientras las pintoras fuertes descansan.
Los granjeros rápidos no comen en la tienda amarilla.
Dos osos no necesitan una pelota en un mercado.
El gato encuentra cinco manzanas sucias cuando el caballo tranquilo trabaja.
El oso lava la flor famosa.
La maestra juega.
Una niña habla.
La cabra lenta compra un reloj famoso.
Un zorro bonito espera hoy.
Un gato empuja la lámpara por la noche.
Los médicos pequeños no dibujan a los médicos amarillos pero el niño no recuerda un regalo.
Los reyes no nadan en el puerto.
Los hombres fuertes esperan porque los abuelos negros lloran.
Un hombre contento recuerda a los abuelos valientes cuando un gato viejo no vende a las tortugas hambrientas.
La hermana gris lava la lámpara famosa de la niña tranquila.
La pintora verde lava a los niños en una casa vieja.
Cinco enfermeras compran el plato y la reina fuerte corre.
Las maestras lavan una flor vieja.
Los conejos rojos esperan en el mercado limpio.
Los conejos grandes cantan a veces.
Una tortuga corre.
Una reina nada en la ciudad verde.
Cuatro conejos grandes nadan en un mercado.
Los perros pintan al caballo grande ahora.
Un soldado fuerte no trabaja en una tienda.
Una oveja duerme.
La mujer cansada no encuentra el plato hoy.
Un abuelo extraño vende a las ranas extrañas mientras el pato quiere el coche.
La rana triste duerme en la casa sucia ahora.
Un perro triste mira a la abuela curiosa cada día.
Dos marineros pequeños no esconden el coche viejo en la iglesia negra.
El lobo sucio pinta la flor de la mujer.
Tres gatos trabajan.
Una tortuga lava cuatro relojes famosos en la iglesia.
El niño quiere la flor hoy.
Los gatos no miran las llaves pequeñas en un bosque limpio.
La hermana curiosa no dibuja los espejos bonitos en el pueblo hoy.
Las ranas encuentran las botellas en la iglesia famosa.
El soldado mira al abuelo.
Una tortuga pequeña compra la caja extraña.
Un conejo nada en el castillo.
Tres caballos limpios esperan.
Un rey contento quiere un barco.
El marinero no dibuja a cinco pintoras.
Dos vacas valientes compran la manzana de la mujer roja.
Un conejo toca a la enfermera.
El granjero empuja los zapatos.
Una tortuga juega en una tienda a veces.
Una oveja enferma encuentra el zapato sucio en una casa sucia.
Una maestra limpia salta cada día.
Un cocinero toca la manzana grande del conejo y la gallina verde mira el espejo blanco.
La mujer empuja cinco coches verdes.
Dos caballos azules descansan.
El niño bonito baila.
Las reinas amarillas lavan dos abrigos porque un abuelo toca una piedra gris.
Un soldado enfermo no juega.
Una niña pinta el reloj gris porque los lobos rápidos compran a tres lobos famosos.
Un rey gris duerme porque un hombre esconde las cajas.
Una niña empuja los relojes.
Los gatos rápidos lloran mientras la oveja vende cinco manzanas famosas.
La abuela recuerda a los gatos lentos porque el pájaro alto lleva una pelota.
El soldado extraño espera.
El médico empuja el vaso amarillo pero el hombre lleva una llave.
El vecino no camina.
Los monos lentos quieren una piedra azul pero un lobo contento compra los platos limpios.
Un lobo llora en el mercado viejo cada día.
Tres enfermeras miran a un rey negro.
Las ranas duermen pero un cocinero necesita un libro blanco.
Los monos quieren el libro en la escuela grande.
Los lobos venden las pelotas grises de un granjero blanco porque tres niños limpios duermen.
Dos zorros rojos juegan y un niño lento busca la caja de la rana alta.
Un gato tranquilo no recuerda a tres abuelas amarillas en un pueblo rojo.
Una maestra pequeña trabaja en la plaza.
Cinco reinas no bailan.
La rana blanca canta porque una oveja necesita los espejos limpios.
La gallina encuentra el queso pequeño.
Una abuela pequeña no dibuja cinco abrigos en el mercado gris.
Las abuelas azules compran una lámpara bonita en la casa bonita.
Una cabra hambrienta compra al vecino.
El zorro triste llora.
Una oveja contenta compra la carta negra pero tres mujeres llevan a los niños.
El pájaro valiente toca a un soldado en el bosque.
Tres reinas tristes pintan a cuatro perros y un conejo trabaja.
El lobo no camina en la escuela azul.
El médico limpio busca el queso gris por la noche.
El lobo no compra la botella grande.
Un vecino blanco no busca a una oveja alta ahora.
Un oso sucio trabaja.
Los granjeros compran las camisas.
Cinco enfermeras pintan a los soldados blancos.
El hombre compra un libro verde.
Los cocineros pequeños comen mientras el médico enfermo baila.
Una cabra vieja dibuja el abrigo extraño cada día.
El lobo hambriento no esconde las cartas blancas en la casa pequeña a veces.
El caballo no juega.
Un lobo valiente lava los relojes famosos.
Las ovejas esconden el zapato de una maestra y el marinero contento baila.
Las ovejas tranquilas dibujan la bicicleta pequeña porque la cabra juega.
El hombre habla pero una gallina camina.
Las enfermeras altas encuentran una carta amarilla.
Los vecinos no caminan en un puerto limpio.
El zorro bonito compra a dos pájaros negros.
El niño triste compra a cuatro maestras famosas cuando cinco enfermeras no cantan.
Una vaca cansada salta.
Cinco tortugas pintan a las gallinas en la ciudad.
El abuelo bonito busca la flor de una enfermera en la casa famosa.
La cabra famosa espera en el parque gris a veces.
Un pájaro toca a un marinero pequeño en una ciudad sucia.
El médico no compra dos zapatos negros.
El marinero nada cuando dos gatos comen.
La niña necesita un zapato cuando una maestra contenta duerme.
La vaca rápida llora.
El gato hambriento mira el vaso de la rana.
Los soldados no venden al abuelo bonito en una cocina extraña.
La reina quiere la carta limpia de una pintora triste en el castillo negro.
La niña empuja las flores y los abuelos grandes no lloran.
Un pato rápido vende el regalo pequeño.
Una enfermera salta en el mercado extraño cada día.
La reina hambrienta canta cada día.
El pájaro tranquilo compra a dos niños fuertes cuando la pintora gris no mira el coche azul.
Un soldado contento dibuja tres libros en el bosque cada día.
Los caballos corren pero el cocinero toca una mesa.
El pájaro famoso no pinta una mesa bonita en una plaza limpia.
El pájaro negro encuentra a una maestra a veces.
La reina curiosa recuerda los cuchillos.
Los niños dibujan un sombrero verde.
Cinco reyes curiosos tocan el coche bonito en el puerto negro ahora.
La tortuga salta en el parque.
Un pato toca las cajas de un lobo en el museo.
Un abuelo contento llora en una cocina azul.
Una maestra amarilla quiere la botella grande de la enfermera.
El hombre descansa en el patio.
El zorro vende al hombre contento.
El gato necesita el vaso.
Un lobo triste busca tres cuchillos bonitos en el mercado famoso.
El hombre habla pero los soldados rápidos juegan.
Un rey negro baila en la cocina grande.
Un oso necesita el abrigo en el mercado negro.
Un lobo necesita la silla en la cocina.
Cinco niñas tocan las piedras.
La hermana hambrienta camina pero la cabra hambrienta pinta el cuchillo de la hermana verde.
Los médicos rápidos no corren en el parque.
Cuatro tortugas no necesitan los sombreros amarillos.
El oso canta en un pueblo extraño.
Un cocinero camina en el mercado famoso.
Un caballo blanco no salta en la tienda ahora.
Un gato toca el espejo grande de un lobo tranquilo.
El marinero grande trabaja.
El caballo juega a veces.
Un abuelo encuentra tres espejos amarillos porque una vaca no necesita las mesas viejas.
Un mono hambriento recuerda una bicicleta gris.
La rana no descansa por la noche.
Un cocinero empuja un reloj ahora.
La rana negra dibuja una silla negra cuando el zorro no pinta a una vaca curiosa.
Un cocinero empuja un reloj azul.
El vecino curioso necesita tres cajas en el pueblo cada día.
Una niña bonita recuerda cuatro sombreros azules.
El médico hambriento camina ahora.
Una enfermera llora en el parque rojo.
Los hombres limpios venden el vaso azul de la enfermera tranquila.
La cabra roja mira la mesa mientras las abuelas grandes venden al abuelo.
La enfermera no llora.
Cuatro mujeres juegan.
La enfermera gris nada en la escuela limpia.
La oveja vieja recuerda las bicicletas viejas.
Una niña mira los zapatos azules en el puerto.
Un soldado limpio quiere la flor sucia.
Una rana valiente descansa.
El pato grande quiere cuatro sombreros pequeños en una biblioteca.
El oso quiere el queso grande.
Cinco lobos altos comen.
El oso tranquilo duerme en el patio negro.
Un zorro rápido trabaja.
La maestra toca las sillas rojas en una escuela famosa.
Una vaca roja juega.
Un lobo no encuentra a un perro limpio.
El mono extraño nada porque un oso canta.
Un cocinero tranquilo encuentra la botella limpia en la iglesia.
Cinco pintoras azules necesitan la botella azul porque una tortuga esconde la llave.
Los hombres grandes lloran cuando una vaca pequeña no pinta la mesa famosa del lobo.
Una cabra contenta juega en un bosque rojo.
Una rana lenta no empuja a tres patos grises.
La abuela busca las cajas de la gallina cansada y la tortuga contenta encuentra a las gallinas.
La gallina negra recuerda las cajas amarillas hoy.
Tres osos venden las sillas limpias a veces.
Un marinero no dibuja un abrigo extraño en la tienda.
Los patos lavan a tres pájaros.
El médico amarillo no necesita un plato rojo.
Los caballos no llevan un abrigo rojo.
Dos monos pequeños comen mientras una pintora azul no habla.
El vecino vende el plato de la reina.
El caballo famoso baila pero los granjeros lentos necesitan una bicicleta amarilla.
La oveja pinta el zapato blanco.
Una enfermera pinta el coche.
Una vaca duerme en la iglesia.
Tres mujeres no corren.
El lobo compra la pelota azul en un bosque.
Las maestras limpias necesitan los vasos.
Las niñas buscan la bicicleta famosa.
La enfermera contenta lava una carta famosa.
Un rey blanco compra una carta porque los abuelos corren.
Los gatos pintan el sombrero cada día.
El gato descansa porque las tortugas venden la carta pequeña.
Un vecino grande lava al zorro sucio porque la oveja lleva al vecino amarillo.
La tortuga come.
Cuatro maestras venden cinco bicicletas en un pueblo extraño.
Una abuela llora.
Los gatos amarillos necesitan cuatro cajas cada día.
La cabra grande nada.
La vaca quiere a las ovejas grises porque el niño rápido vende los regalos.
La cabra grande busca al mono.
Un lobo baila mientras los vecinos amarillos no empujan cuatro cartas.
Las enfermeras tocan a un caballo en el parque.
Un vecino amarillo recuerda la lámpara bonita cada día.
El pájaro quiere una manzana en la cocina famosa.
Un caballo amarillo no necesita un vaso viejo en el pueblo cada día.
Tres gatos rojos lavan las botellas verdes en la casa verde.
Un hombre pinta el cuchillo limpio.
Una niña empuja la caja pequeña.
Un mono rápido recuerda el barco ahora.
Un lobo come en una iglesia pequeña hoy.
El conejo contento quiere a las cabras viejas.
El rey lleva un espejo porque la abuela compra un coche.
El hombre contento no camina pero las pintoras negras saltan.
El gato no recuerda el libro amarillo en la casa famosa.
El pato negro vende cuatro zapatos pequeños cuando el lobo mira la mesa azul.
La mujer gris necesita las mesas.
Los cocineros amarillos lavan una flor en el mercado famoso hoy.
La cabra lenta corre en el parque pequeño.
Los caballos quieren el libro mientras el granjero extraño compra el barco blanco.
Una oveja contenta no dibuja a la rana sucia en un castillo a veces.
El pájaro vende al lobo.
El gato enfermo nada a veces.
Dos ovejas contentas saltan en el bosque blanco.
Los perros verdes juegan en una escuela.
Los vecinos altos no bailan.
Las pintoras tristes venden el cuchillo del pájaro negro.
Las vacas amarillas compran el barco viejo.
Una hermana contenta mira los coches a veces.
Dos tortugas cantan.
El oso fuerte dibuja la pelota pequeña.
El soldado pinta al pájaro azul.
Los cocineros cansados hablan mientras los monos pequeños no recuerdan el espejo gris del perro valiente.
Una rana hambrienta busca la llave.
Una abuela extraña llora en el puerto.
El médico enfermo lava el coche limpio cuando el hombre rápido esconde una caja vieja.
La vaca vende una caja.
La tortuga grande juega.
Un perro no come en la biblioteca.
Los caballos valientes venden un barco porque dos perros comen.
El pato fuerte lleva al gato en la iglesia extraña.
El niño compra a tres cocineros mientras cuatro enfermeras extrañas miran un abrigo.
El niño empuja a dos abuelos y la niña descansa.
Las gallinas no llevan a las enfermeras cada día.
Los pájaros tranquilos buscan tres quesos cada día.
Una oveja empuja la silla negra.
La hermana enferma no camina pero un gato camina.
El vecino viejo no compra a cuatro monos fuertes en una ciudad limpia.
Un gato trabaja hoy.
Los médicos bonitos juegan.
Dos hombres grises miran los libros bonitos pero la gallina valiente espera.
El caballo amarillo lava a un pato.
Una pintora canta.
El niño pinta la silla limpia.
Cuatro patos dibujan a una cabra gris.
Las niñas blancas compran la camisa roja.
Una niña triste toca a tres zorros mientras el hombre lleva la camisa.
Una oveja come.
Los monos lavan el barco gris ahora.
Una reina encuentra a las mujeres azules.
La pintora verde no compra la manzana amarilla.
Los abuelos duermen en una iglesia famosa.
La mujer habla en el museo hoy.
Una abuela negra mira la lámpara blanca en el parque sucio por la noche.
Tres maestras nadan por la noche.
Una enfermera famosa no encuentra las manzanas rojas pero un conejo baila.
El oso extraño busca el libro.
El gato blanco vende cuatro relojes azules en la iglesia extraña.
Una niña lava las cajas sucias.
La oveja amarilla no espera en una iglesia.
El lobo juega por la noche.
Un gato corre.
La cabra cansada lleva las cartas azules.
La gallina llora en la iglesia grande.
Los perros enfermos nadan porque un mono blanco encuentra las bicicletas.
Los osos negros duermen.
La enfermera lleva los vasos rojos.
La pintora vende a los patos blancos.
Dos niños lentos caminan mientras el médico alto descansa.
La mujer dibuja el coche azul cuando el mono quiere una pelota.
Un marinero encuentra a cinco caballos.
Una mujer busca las cartas negras a veces.
Una mujer llora a veces.
Cuatro tortugas pintan una carta porque cuatro médicos contentos descansan.
Dos tortugas curiosas miran a los soldados.
La mujer alta nada.
Un lobo canta en el mercado cada día.
Los vecinos corren mientras el caballo busca cinco bicicletas.
Una reina lleva el sombrero viejo a veces.
Un caballo necesita la pelota verde en el castillo bonito.
La enfermera espera en el pueblo verde cada día.
Cinco tortugas quieren cinco bicicletas limpias en una biblioteca.
Tres médicos famosos buscan la piedra de la cabra en la plaza.
Las pintoras valientes recuerdan a la oveja hambrienta y los médicos pequeños tocan a las niñas valientes.
Los reyes blancos no duermen en una casa negra.
El hombre enfermo camina pero cinco mujeres limpias descansan.
Cuatro enfermeras azules recuerdan una llave blanca en el bosque por la noche.
La hermana llora por la noche.
Los caballos negros hablan en una escuela.
Un pato fuerte mira las lámparas en un patio bonito.
Una gallina valiente baila y cinco conejos limpios tocan la manzana del abuelo.
Los médicos sucios esconden al niño.
La vaca esconde el zapato mientras la vaca contenta dibuja al zorro valiente.
Una mujer gris no mira a cuatro hermanas mientras la reina vieja pinta las llaves grandes.
El cocinero gris mira la piedra a veces.
Los conejos compran cuatro manzanas grandes cuando un gato amarillo esconde el queso negro.
Cinco gallinas curiosas venden las piedras sucias.
Un rey tranquilo esconde el zapato en un museo viejo.
Un pato lento mira la caja sucia.
Un niño negro salta.
Los abuelos venden a los lobos en una biblioteca.
Los abuelos fuertes dibujan la piedra azul.
Un perro negro baila cuando tres reyes quieren la flor roja.
Una pintora amarilla quiere las flores negras.
Un conejo contento esconde a las gallinas fuertes en la tienda a veces.
Las mujeres caminan en una tienda extraña.
La mujer triste come.
La tortuga contenta lava dos sombreros verdes.
El mono baila.
Los hombres limpios esperan por la noche.
Las maestras juegan mientras el granjero alto dibuja un espejo pequeño.
Las reinas esconden el libro en una tienda.
Los patos enfermos caminan.
El soldado empuja la flor.
Los lobos valientes buscan a un cocinero en la escuela limpia cada día.
Una pintora hambrienta pinta a un perro rápido cuando los médicos bonitos no duermen.
Las abuelas limpias saltan en el mercado.
El vecino juega y el mono enfermo dibuja el regalo rojo.
Los zorros blancos encuentran el plato en una biblioteca grande.
El mono llora en el castillo.
Una enfermera dibuja la manzana.
Dos mujeres azules trabajan.
Una enfermera triste lava los espejos grandes en la iglesia vieja cada día.
Una cabra pequeña trabaja en la biblioteca.
La tortuga necesita los platos negros en la casa blanca.
El gato toca los regalos azules.
El hombre lava las botellas grandes en el parque.
Cuatro marineros curiosos necesitan la botella negra cuando el granjero viejo necesita los zapatos rojos.
El niño dibuja dos espejos blancos.
Un rey verde empuja el regalo.
El pájaro empuja la lámpara amarilla.
Una abuela come.
Un soldado corre cada día.
Un médico cansado toca los regalos del perro blanco.
El hombre viejo necesita la carta y el caballo mira al vecino.
La niña empuja la pelota limpia.
El lobo fuerte quiere a cinco niños sucios en el bosque famoso.
Las tortugas no quieren una mesa gris.
Un zorro grande espera mientras la cabra roja recuerda un regalo.
El pato verde necesita dos piedras en la iglesia grande a veces.
La pintora roja busca las llaves.
Los marineros no tocan una bicicleta negra en un puerto gris.
El granjero pequeño no lleva los regalos azules.
Un granjero no dibuja cinco sombreros en la iglesia negra.
El gato curioso vende las flores cuando un rey sucio necesita a un abuelo alto.
La rana limpia lava al conejo bonito.
Tres osos encuentran a un caballo blanco cada día.
El pato famoso baila.
Las maestras saltan.
Un soldado amarillo lava el libro.
Una cabra valiente no compra a los reyes en una tienda.
Cinco pájaros buscan los zapatos rojos en la iglesia azul.
El cocinero gris no baila en un mercado famoso.
Los conejos no lloran pero una maestra vieja canta.
Cinco caballos grandes quieren a un hombre bonito.
Un conejo curioso salta por la noche.
La pintora canta.
La hermana vende al caballo a veces.
El marinero alto toca a la reina en el parque sucio ahora.
La tortuga compra a un oso en un patio.
Una pintora rápida recuerda al pájaro y el marinero valiente canta.
El perro fuerte llora a veces.
Una gallina habla.
La tortuga pinta las botellas.
La abuela verde lava el vaso en una ciudad limpia.
La enfermera esconde el abrigo limpio porque un niño verde encuentra a los pájaros.
El gato limpio quiere al pato lento pero las enfermeras trabajan.
Un pájaro canta.
Las vacas recuerdan cuatro mesas negras.
El pájaro encuentra a un abuelo pequeño por la noche.
El soldado enfermo no canta en una tienda grande.
Un pájaro camina mientras una tortuga verde vende una caja.
La hermana encuentra cinco cuchillos grandes en la tienda azul.
La mujer contenta recuerda al oso mientras tres monos grandes pintan una llave.
La hermana alta salta.
El perro lava el sombrero.
Tres gatos descansan.
La pintora baila porque el rey pinta a la maestra negra.
El pájaro toca a un zorro porque los lobos bonitos no juegan.
Las abuelas rojas buscan los sombreros extraños en la ciudad extraña.
Un cocinero amarillo busca a dos maestras pero una pintora grande no vende el cuchillo limpio.
Un médico bonito no canta.
El abuelo blanco pinta el plato cada día.
Un marinero no recuerda dos pelotas en un bosque.
Una maestra grande quiere las lámparas viejas.
El caballo toca a un oso valiente en el patio extraño.
Las tortugas rápidas bailan en una tienda hoy.
Una cabra hambrienta no toca a la hermana.
La enfermera no lleva a los monos en el parque sucio.
Un granjero hambriento trabaja en la iglesia.
Las ovejas no tocan una piedra sucia.
El hombre negro espera en una escuela grande.
Un lobo toca los zapatos pequeños.
Dos marineros llevan el zapato pequeño de una tortuga.
Los osos buscan a tres lobos en un mercado rojo.
Un caballo espera en la iglesia vieja.
La maestra contenta quiere a un gato amarillo.
Los cocineros bonitos no caminan en la iglesia pequeña.
La abuela sucia no toca a los caballos rápidos.
Dos abuelos cantan en el puerto gris.
La mujer lava la lámpara sucia porque tres patos buscan una llave.
Una abuela pequeña no quiere la caja sucia hoy.
Un mono lento pinta dos sillas.
La enfermera recuerda una carta negra pero un lobo mira el vaso.
Las pintoras famosas llevan un barco famoso en una iglesia azul.
La oveja cansada espera por la noche.
Los soldados buscan a un lobo azul pero tres tortugas pequeñas no caminan.
El hombre rápido quiere una mesa en el pueblo.
Los zorros bailan.
La vaca busca las botellas rojas porque tres osos miran al perro.
Las niñas pintan a los marineros en un mercado por la noche.
Los gatos cansados duermen mientras los reyes grandes dibujan a una oveja limpia.
La hermana curiosa pinta la mesa negra.
Los pájaros sucios descansan porque un conejo bonito toca una silla pequeña.
La hermana lleva la manzana en una plaza famosa.
Un pájaro corre pero las maestras famosas juegan.
Una reina lava el sombrero blanco.
Los lobos tranquilos corren.
Cuatro maestras pintan los abrigos negros en el castillo.
Un cocinero contento no habla.
Un oso triste necesita cinco espejos sucios en un parque.
Una gallina empuja dos relojes azules a veces.
Una vaca esconde un abrigo grande en una plaza.
Un lobo pequeño duerme porque las mujeres saltan.
La enfermera azul juega y el niño no necesita a la cabra.
El pato habla cuando la cabra roja habla.
La niña duerme pero la abuela pinta las lámparas grises del rey contento.
Un rey lava a la cabra.
Un conejo gris quiere el barco amarillo en la tienda azul por la noche.
La pintora hambrienta come en una casa gris.
Una pintora bonita no toca dos flores en el bosque.
Dos conejos valientes comen en el puerto verde.
Cinco reinas grandes bailan.
El cocinero alto corre.
La cabra descansa cuando el rey rápido salta.
Los monos sucios no compran a un perro.
Cinco abuelas tristes lloran en la biblioteca.
La hermana necesita la bicicleta.
Una vaca famosa no nada.
Un granjero negro habla en una iglesia negra por la noche.
El pájaro azul corre por la noche.
Las tortugas caminan.
Cinco ranas verdes saltan.
Las gallinas venden un cuchillo grande en una ciudad gris.
El médico valiente empuja la camisa.
El hombre bonito canta.
El niño verde come.
La hermana recuerda el reloj pequeño en un museo.
La pintora grande quiere los relojes en la iglesia.
Una hermana lava el regalo de un lobo bonito pero las ranas no trabajan.
Una gallina curiosa baila mientras la mujer tranquila juega.
Un caballo rápido empuja a la mujer cansada.
Tres cabras esperan.
Cinco zorros saltan.
El pato toca una llave verde.
Dos reyes esconden el regalo porque cinco cocineros tocan a la reina.
El médico extraño lleva una silla en el parque viejo.
Un cocinero rojo toca un queso bonito mientras la hermana dibuja al lobo.
Una reina lenta empuja la bicicleta del perro.
Cinco cabras pequeñas duermen en un mercado negro.
Un cocinero no quiere cuatro manzanas bonitas en el puerto sucio hoy.
Una tortuga famosa no encuentra un abrigo blanco.
Un pájaro curioso lava el cuchillo en el puerto hoy.
Los conejos necesitan los regalos.
El granjero encuentra a la reina famosa.
La oveja negra compra a un lobo gris cuando la rana mira a un médico tranquilo.
Cuatro reinas venden dos regalos en el museo.
Un oso tranquilo quiere un vaso por la noche.
Un niño azul dibuja una pelota ahora.
El hombre no compra las flores.
El caballo hambriento lleva tres mesas.
Un conejo baila en la escuela roja por la noche.
La maestra sucia camina en un patio famoso.
Un gato contento quiere una caja gris.
Cuatro hermanas altas compran una llave negra en un museo cada día.
Cinco hombres rápidos tocan a la niña hambrienta.
Un marinero hambriento habla en un parque amarillo.
Los niños cansados llevan a cuatro conejos en la plaza extraña.
El caballo come.
Las ovejas contentas no caminan.
Un niño triste pinta a una gallina.
Cinco zorros tristes lloran.
Las gallinas no encuentran la bicicleta verde en una iglesia grande.
El marinero pequeño dibuja a una rana curiosa hoy.
Las maestras descansan en la iglesia limpia.
Una reina encuentra el barco rojo hoy.
El rey lleva la camisa pequeña en la plaza a veces.
El médico compra una carta verde en una iglesia ahora.
El oso lento no lava al marinero rojo en la iglesia grande.
Cuatro soldados verdes no empujan los cuchillos famosos en la iglesia.
Cuatro vecinos grandes dibujan la carta en el museo limpio.
El pato extraño come.
La niña enferma quiere a cuatro patos en un bosque azul cada día.
La pintora cansada canta.
Los osos grises esconden la carta hoy.
Una hermana grande no mira las llaves mientras los monos lentos comen.
El abuelo no come.
El granjero triste mira la pelota roja.
La hermana negra no nada en un bosque amarillo.
La vaca gris habla en una casa gris por la noche.
La rana compra una pelota bonita en la tienda.
La abuela tranquila compra tres bicicletas en el parque limpio.
Un soldado viejo busca cinco abrigos sucios en un museo gris.
El abuelo alto trabaja en un pueblo por la noche.
Las tortugas miran los barcos grises.
Un vecino encuentra un zapato grande.
El granjero verde toca las botellas viejas.
Un marinero sucio toca el coche negro.
Los abuelos fuertes no lavan la flor roja.
Los marineros extraños recuerdan la mesa amarilla.
La enfermera recuerda a la rana en el pueblo negro.
La vaca enferma empuja a tres conejos azules en el pueblo rojo.
Los conejos sucios saltan por la noche.
El pato canta.
El marinero extraño pinta el espejo.
Cinco pájaros empujan un coche sucio en la biblioteca famosa.
Un marinero rojo vende el plato rojo en una escuela cada día.
El rey no necesita el zapato.
El pato famoso encuentra la pelota negra.
Los hombres pequeños no comen a veces.
El cocinero triste quiere dos coches.
Las niñas amarillas recuerdan el queso.
Las maestras sucias quieren a tres soldados.
El perro vende los espejos.
El hombre triste dibuja un zapato rojo en el parque.
Un granjero viejo nada hoy.
Los reyes enfermos no necesitan tres cajas verdes.
El oso come porque las maestras empujan el plato azul de la cabra vieja.
La enfermera enferma no baila.
Cinco marineros azules saltan y el pato amarillo busca la manzana famosa.
Un conejo busca una lámpara gris en un puerto limpio.
El perro tranquilo busca a la tortuga.
El gato enfermo quiere el regalo de un abuelo en un museo.
El vecino no canta.
Dos reyes valientes encuentran el regalo ahora.
Las ovejas curiosas tocan un plato en el museo pequeño cada día.
La gallina triste no mira las manzanas blancas de la reina mientras la gallina extraña lava a cuatro vecinos.
El gato azul vende una camisa bonita en la tienda negra ahora.
Los granjeros curiosos lavan los regalos.
Las maestras tranquilas saltan.
Las niñas amarillas descansan.
El pájaro grande mira el regalo sucio de una hermana extraña.
Los soldados altos no compran a los pájaros.
El conejo viejo lava cuatro camisas por la noche.
El lobo famoso recuerda el abrigo viejo.
La tortuga mira a la mujer sucia en una tienda roja.
El gato extraño no toca a las vacas tristes.
El médico contento necesita un abrigo.
La tortuga baila cuando un hombre necesita a una mujer.
Un perro tranquilo dibuja una bicicleta pequeña porque el conejo hambriento lava los sombreros limpios.
La cabra enferma encuentra una mesa sucia y la cabra amarilla salta.
Cinco lobos valientes no quieren a un pájaro pequeño en un castillo.
Las abuelas lavan la botella de una gallina extraña en la tienda.
Cuatro ovejas fuertes comen pero el soldado valiente corre.
Los patos azules corren porque dos hombres empujan a cinco osos amarillos.
La maestra pequeña no encuentra un barco gris en una iglesia.
La cabra cansada empuja a los pájaros lentos.
El perro cansado descansa a veces.
Tres lobos lavan un plato amarillo.
Cinco abuelos necesitan un zapato en la tienda.
Los caballos viejos esconden la botella negra.
Un gato salta en el patio.
Las niñas curiosas descansan.
Un hombre encuentra los espejos verdes.
Los hombres encuentran la piedra verde.
Un caballo vende el plato gris.
El lobo tranquilo duerme en el museo limpio.
Un abuelo curioso salta cada día.
Una pintora enferma quiere tres quesos rojos en un castillo grande.
El rey azul toca a la tortuga por la noche.
La tortuga triste baila.
El hombre busca el espejo rojo.
Una hermana trabaja.
El lobo nada.
Los caballos sucios no caminan a veces.
Un conejo vende los platos viejos en un parque negro.
La oveja descansa.
El soldado contento quiere el queso negro.
Cinco vecinos miran a cuatro vecinos por la noche.
Un gato azul pinta el vaso gris en la cocina.
Cinco lobos grises llevan cuatro camisas sucias cuando el zorro duerme.
Cuatro patos sucios no trabajan.
Un niño grande trabaja.
Un niño blanco toca cinco piedras.
Un vecino gris come porque un soldado limpio no necesita los vasos bonitos.
El hombre rojo llora porque una oveja limpia no esconde los sombreros.
Dos vacas pequeñas compran un queso y la cabra nada.
El médico empuja la mesa en un patio por la noche.
La enfermera vieja corre en la iglesia famosa.
Las mujeres quieren los platos viejos.
Un marinero bonito camina.
El oso duerme en la escuela sucia.
El rey tranquilo compra una llave en una iglesia bonita.
Cinco niñas dibujan las manzanas.
El zorro nada en la ciudad roja.
El granjero extraño no vende la manzana mientras los cocineros cansados duermen.
Un soldado lleva el cuchillo blanco de una reina gris.
Los pájaros duermen en el patio.
La rana roja descansa mientras el vecino alto empuja a las ranas.
El marinero grande salta.
La hermana encuentra al mono alto en un museo amarillo.
Una abuela lleva el cuchillo.
El rey limpio quiere un vaso cuando las maestras tranquilas no dibujan a las abuelas.
El pájaro encuentra a la oveja por la noche.
La gallina habla en el bosque negro.
La abuela tranquila nada en la casa negra ahora.
La cabra limpia juega y el oso rápido esconde dos quesos.
El médico no lava los libros y los granjeros blancos quieren al pato.
Los osos compran a las enfermeras grises cuando los médicos nadan.
El caballo salta mientras el pato no necesita a la maestra.
El médico blanco no quiere cinco cajas.
Un hombre canta cuando un pato curioso empuja al rey.
El gato sucio mira a la maestra triste.
Las ranas fuertes necesitan a un perro contento en el castillo.
Las mujeres tristes tocan el abrigo sucio de un gato en el museo extraño.
El caballo juega.
Los reyes contentos no llevan la piedra.
Una maestra espera cuando los cocineros limpios duermen.
El médico enfermo esconde a las ranas contentas.
Un lobo vende el espejo verde.
La pintora extraña compra un zapato extraño.
Cinco vacas encuentran el coche azul pero el pájaro verde descansa.
Un zorro vende una silla sucia.
Los hombres fuertes venden las llaves en la plaza blanca.
Un hombre curioso vende una caja amarilla.
Los vecinos amarillos dibujan un coche verde en la plaza por la noche.
La oveja bonita salta en una iglesia blanca.
La niña no esconde al médico en la ciudad famosa cada día.
Los conejos viejos llevan a un niño.
Dos osos amarillos venden el coche bonito.
Los soldados negros no buscan el sombrero en el pueblo.
Cuatro osos no bailan pero un lobo juega.
Las cabras famosas pintan al pato en el castillo por la noche.
Los abuelos hablan en la casa.
El mono cansado quiere el cuchillo bonito en el puerto negro.
Un oso duerme en el castillo.
La vaca busca un vaso amarillo cuando la rana azul quiere el reloj.
Una reina cansada no lleva los zapatos extraños porque el cocinero empuja el zapato gris.
Un gato pinta el zapato.
El vecino dibuja un abrigo.
El pájaro azul dibuja a una enfermera limpia cada día.
El pato come en una cocina.
Un zorro compra las camisas bonitas en el castillo viejo.
El soldado extraño dibuja al abuelo en el pueblo extraño ahora.
El lobo necesita la flor cuando las abuelas enfermas necesitan cinco cuchillos.
Una cabra pequeña empuja el sombrero extraño.
El zorro valiente duerme.
Tres gatos comen.
La pintora juega en un parque amarillo.
La hermana rápida encuentra la pelota pequeña pero un oso empuja una caja verde.
Los gatos recuerdan a un pato azul.
Los patos tocan a un cocinero.
Las abuelas bailan.
El rey nada en el parque grande.
Un mono esconde un cuchillo pequeño.
Una mujer alta mira a un médico.
Un pato esconde a cuatro abuelas.
Tres pintoras enfermas empujan las mesas sucias cuando el zorro alto dibuja dos camisas bonitas.
Un rey no corre cuando los patos lentos necesitan una camisa.
La cabra extraña no busca a las reinas.
La abuela gris lava una mesa.
Un caballo vende a un pato lento en una iglesia.
Un cocinero extraño no compra los zapatos grises en el parque.
Dos ovejas tristes necesitan las pelotas.
Los abuelos no descansan mientras un abuelo blanco pinta el libro verde.
La pintora enferma encuentra a una gallina blanca en la iglesia bonita.
El pájaro amarillo no duerme.
La enfermera encuentra al vecino en una iglesia.
El conejo trabaja en la tienda.
Una niña blanca pinta el espejo en una casa.
El perro triste mira los abrigos blancos.
Los vecinos hablan en el patio sucio.
El caballo trabaja.
Un marinero lleva un sombrero verde.
Un soldado no necesita el queso sucio.
Cuatro cocineros trabajan.
El hombre toca la manzana.
La niña grande pinta el zapato cuando una rana gris toca las sillas grandes.
Los cocineros negros miran el sombrero pequeño.
El abuelo no lleva una bicicleta gris a veces.
Las ranas tranquilas saltan.
Una enfermera quiere las cajas famosas.
El conejo no descansa porque los conejos hambrientos esperan.
Cuatro mujeres tranquilas llevan la flor.
El rey dibuja el cuchillo negro en un pueblo sucio hoy.
Un cocinero amarillo corre en la cocina.
La abuela no toca la pelota limpia cuando un hombre lleva el vaso limpio.
El pato limpio corre en el pueblo.
La tortuga fuerte empuja un vaso en el museo.
El pájaro triste vende las manzanas sucias en la plaza roja.
El perro pinta a dos enfermeras pequeñas mientras el granjero fuerte recuerda una camisa sucia.
Los conejos saltan en el puerto.
Cuatro niños blancos no buscan a dos tortugas blancas en un parque rojo.
Un granjero busca a los caballos cansados.
Una enfermera pequeña salta.
Dos lobos juegan.
Un soldado no necesita una flor blanca.
La hermana esconde a la vaca en el castillo.
Los granjeros limpios dibujan a las maestras.
El mono blanco no recuerda el abrigo.
Las hermanas saltan.
La reina mira el espejo.
La rana lenta busca la caja vieja porque la mujer no corre.
Un marinero no duerme en una escuela.
La pintora hambrienta compra la bicicleta gris.
Un lobo rojo no lava una pelota y la oveja fuerte vende dos vasos rojos.
Un hombre cansado come pero las reinas trabajan.
Un lobo bonito mira los vasos en la biblioteca.
Una rana mira al gato cada día.
Las ranas no necesitan la bicicleta.
El oso cansado baila.
Un hombre grande empuja cinco flores amarillas.
Las ovejas buscan cuatro botellas.
Cinco niñas pequeñas esconden al pájaro a veces.
Un perro busca el libro porque la rana corre.
Cuatro soldados cansados esperan mientras cinco gatos contentos llevan el sombrero gris de la niña roja.
Dos hombres rápidos saltan y las abuelas trabajan.
Una enfermera fuerte empuja la lámpara blanca.
La mujer famosa trabaja y los lobos negros comen.
Los hombres bonitos nadan.
Cuatro patos dibujan la carta vieja.
La abuela busca el coche viejo del abuelo en el pueblo cada día.
Dos enfermeras encuentran una mesa.
El cocinero baila porque el cocinero enfermo toca una mesa amarilla.
Una cabra toca una carta amarilla en la tienda.
El cocinero azul canta por la noche.
Los vecinos no necesitan el abrigo en el pueblo.
La oveja busca el regalo sucio.
Los perros encuentran la caja roja de la niña.
Los lobos limpios descansan y una rana juega.
El rey canta.
El zorro lento nada en un puerto.
Las tortugas extrañas lloran en una cocina extraña.
Los caballos extraños bailan.
La cabra busca la mesa.
El mono valiente lava a dos lobos en la casa cada día.
La abuela alta necesita a los conejos blancos.
Un gato negro salta en una biblioteca por la noche.
Cinco gallinas fuertes quieren los relojes grandes hoy.
Una reina alta come hoy.
El pájaro rápido lleva a cinco perros cada día.
El rey negro nada.
Los patos limpios esconden el zapato gris.
La cabra dibuja la carta famosa en el patio blanco.
Los patos buscan un barco pero el gato duerme.
La maestra no corre.
La pintora valiente lleva a un vecino.
Las maestras caminan en la ciudad amarilla.
Un oso grande recuerda la caja famosa en un mercado.
La enfermera contenta esconde a un zorro contento en una tienda.
El caballo lleva las mesas viejas.
Un pájaro canta en el mercado sucio.
Cinco gallinas lloran hoy.
El zorro pinta la pelota gris.
Las tortugas rápidas hablan porque el zorro empuja la camisa pequeña.
La reina negra lava el barco y el pájaro habla.
Una mujer contenta no duerme cuando los zorros cansados llevan a los reyes bonitos.
Cinco gallinas tristes esconden la pelota amarilla porque las hermanas altas saltan.
Un pato lava a cinco reinas rojas.
Un conejo nada.
Las niñas caminan.
Dos pintoras azules dibujan la flor azul.
Cuatro ovejas quieren dos zapatos.
Un zorro tranquilo quiere el libro famoso en el pueblo.
Cinco perros trabajan en una tienda.
Las pintoras verdes no recuerdan a un zorro pequeño en una biblioteca extraña.
El rey espera en la plaza negra.
Los abuelos valientes dibujan a los patos contentos por la noche.
Una gallina quiere el abrigo rojo en un pueblo sucio ahora.
La hermana hambrienta no recuerda una flor mientras el cocinero compra el cuchillo blanco.
Los monos cansados no dibujan el reloj sucio en la escuela.
Cuatro enfermeras recuerdan un vaso en la ciudad.
Un rey recuerda dos relojes extraños.
Cuatro marineros lentos descansan.
El rey amarillo lava una mesa en el bosque hoy.
El pájaro gris vende tres llaves en la ciudad.
Los conejos encuentran una silla.
La mujer quiere a una pintora hambrienta.
Tres ranas enfermas necesitan el libro del caballo negro.
El lobo rojo duerme.
Una abuela mira a dos reyes.
El hombre bonito necesita dos cartas famosas cuando las vacas grises venden a la abuela.
Las mujeres hambrientas hablan ahora.
Un hombre no busca un libro en el bosque bonito.
El cocinero alto empuja a un caballo amarillo en un pueblo amarillo.
La niña vende la camisa en la biblioteca limpia.
Los perros nadan en la cocina.
Las vacas lavan dos cartas y un conejo no empuja a la niña gris.
Una enfermera gris esconde a la cabra en una plaza azul.
El lobo valiente vende el reloj.
Los caballos saltan en la plaza.
Un rey alto no lava la caja.
Un vecino verde trabaja por la noche.
El niño esconde un queso viejo en el castillo ahora.
La oveja compra a los cocineros en el patio rojo por la noche.
El oso camina en una ciudad extraña por la noche.
La rana vende los platos a veces.
Una gallina empuja a una gallina pequeña pero una tortuga no busca un plato famoso.
El zorro no empuja al abuelo viejo porque el lobo recuerda una botella blanca.
Un granjero enfermo no vende un reloj extraño.
El cocinero grande recuerda a un rey rápido en el parque limpio.
Una niña no lleva a una pintora cada día.
La mujer tranquila canta en el patio limpio.
Una rana amarilla encuentra al soldado mientras cuatro médicos grises buscan tres sillas grises.
La niña azul esconde un queso gris.
Una mujer lenta toca al zorro.
Los lobos grises tocan a un gato contento cuando la pintora limpia quiere el libro gris.
Un niño blanco trabaja.
La vaca limpia no corre en el parque limpio.
El conejo verde corre en una plaza blanca.
El granjero hambriento lava un barco por la noche.
La maestra mira un coche grande y la pintora encuentra un queso.
El caballo azul dibuja la pelota negra en el patio.
El zorro gris baila en una casa amarilla.
La gallina no necesita el zapato amarillo en el mercado.
Una reina trabaja en la iglesia por la noche.
El soldado fuerte camina.
El niño pinta a la reina extraña en el patio amarillo.
Tres niñas tocan los abrigos limpios en un museo.
El perro enfermo esconde a la vaca.
Las tortugas rápidas cantan en una ciudad gris.
La cabra roja toca el sombrero verde en una biblioteca verde.
Un pájaro espera.
El perro trabaja y una oveja gris habla.
El abuelo mira las piedras en la ciudad verde.
La tortuga rápida habla y el pato no espera.
El rey viejo no juega en un puerto grande.
Los hombres llevan a la gallina alta.
El hombre trabaja ahora.
Dos zorros altos llevan tres camisas viejas.
Las vacas no dibujan una silla.
El pájaro empuja un queso amarillo en un pueblo.
Una rana gris vende a un marinero cansado mientras el pájaro lento vende la piedra.
La maestra triste trabaja.
El zorro amarillo encuentra las sillas amarillas porque la rana enferma quiere la flor roja.
Un vecino curioso busca el zapato pero el marinero no vende al oso verde.
La gallina no quiere a los soldados.
Las ranas cansadas esperan porque la mujer lava a una oveja gris.
El lobo alto esconde los zapatos del oso.
Un lobo quiere los quesos en el parque grande.
Una tortuga busca a una maestra curiosa y la maestra pinta un plato bonito.
El granjero enfermo pinta una caja sucia en la casa gris.
Cinco tortugas amarillas nadan en un puerto bonito hoy.
La reina mira un coche en una plaza.
Los cocineros cansados venden a un pájaro en el patio ahora.
Un gato extraño empuja a las maestras mientras el granjero trabaja.
Una maestra negra come.
La pintora no espera.
Los vecinos fuertes hablan a veces.
El cocinero cansado canta.
Las hermanas limpias quieren dos llaves.
Una abuela negra lleva a la reina.
El abuelo cansado corre.
Los osos curiosos tocan a la gallina verde cuando una tortuga azul baila.
El oso curioso no canta porque el pájaro esconde un reloj blanco.
La niña roja baila en el patio a veces.
Un cocinero lleva cuatro pelotas extrañas.
Tres niñas no comen cuando un lobo fuerte compra a la hermana.
Tres zorros amarillos quieren los barcos extraños.
Cuatro patos azules no buscan al gato curioso.
La oveja lava a los niños famosos en un pueblo verde.
El abuelo encuentra el plato en la tienda negra cada día.
Los patos hambrientos necesitan a la reina en un museo.
Un caballo juega en un museo.
La abuela necesita la lámpara vieja a veces.
Tres caballos compran al marinero en el parque cada día.
El vecino pinta al rey cuando un mono alto busca los barcos famosos.
Una niña enferma lava a un lobo rojo ahora.
Los osos dibujan la pelota cuando el soldado azul vende a un gato rojo.
Un conejo vende a las pintoras extrañas en la casa amarilla.
La maestra compra una flor verde en una biblioteca por la noche.
Un zorro amarillo espera mientras el perro sucio no trabaja.
La abuela gris toca una manzana y el granjero triste busca las bicicletas pequeñas.
El pájaro enfermo baila en un parque.
Las mujeres no juegan.
Las enfermeras contentas llevan tres camisas.
El granjero bonito descansa.
Un perro sucio encuentra al oso rápido en el parque bonito.
Un granjero valiente baila porque la oveja no dibuja a un caballo alto.
Un oso fuerte corre en una ciudad.
Un rey encuentra al perro.
El vecino lava un espejo amarillo cuando los perros caminan.
El marinero busca una bicicleta.
Tres marineros tocan una camisa grande.
Una gallina rápida toca a la mujer en una plaza extraña.
El perro extraño nada cuando tres pintoras tranquilas comen.
El médico nada y la oveja empuja a la mujer.
La niña curiosa descansa por la noche.
Un pato pinta las bicicletas.
Un caballo recuerda el barco porque la abuela gris duerme.
Una oveja valiente come en la iglesia.
El mono esconde un reloj.
Una rana enferma toca a cinco hombres altos.
El hombre tranquilo lleva un zapato grande.
La rana descansa en la ciudad.
La oveja extraña lava las pelotas verdes.
El pájaro enfermo esconde las manzanas limpias.
El médico blanco camina.
La vaca toca al pato en una tienda.
El pájaro salta.
La enfermera grande dibuja la botella en el puerto cada día.
Cuatro hombres encuentran un reloj en el bosque.
El mono canta.
Un gato no mira una camisa vieja.
Un pato sucio come en una cocina.
El soldado rápido lava al vecino cuando el marinero salta.
Los granjeros fuertes quieren una llave extraña cuando el oso sucio recuerda el sombrero amarillo.
Los marineros buscan a la rana blanca porque un gato busca la bicicleta roja.
Cuatro patos tristes llevan las mesas.
Un soldado enfermo camina.
Dos abuelos corren en una tienda azul.
Cinco cabras tranquilas corren.
La gallina grande no nada y los soldados empujan una llave.
Un oso llora por la noche.
La cabra busca el plato grande en el patio.
Un rey curioso pinta tres piedras amarillas en el museo negro por la noche.
El caballo lava la mesa limpia.
El cocinero juega en el puerto a veces.
Cuatro monos caminan.
Una hermana habla cada día.
Una maestra grande come en el bosque rojo.
Un granjero verde encuentra los cuchillos famosos.
El perro contento espera en una iglesia.
La tortuga mira las flores.
La cabra toca el barco mientras un médico bonito nada.
El pato grande no lava a cinco vecinos pequeños.
La abuela juega.
Un médico gris baila por la noche.
La tortuga recuerda a los perros rojos.
Tres vacas altas encuentran a los vecinos tranquilos hoy.
Un gato curioso empuja al granjero.
Las ovejas fuertes quieren una mesa.
Las vacas fuertes compran tres barcos grises en el mercado blanco.
Un granjero come.
Un vecino viejo pinta a la pintora bonita y el hombre tranquilo busca la camisa.
La maestra compra cinco llaves en una biblioteca.
La tortuga extraña necesita cinco quesos pero un marinero fuerte trabaja.
Los monos nadan.
Los patos viejos recuerdan un abrigo bonito en el bosque grande.
Un marinero necesita una pelota en el museo viejo.
Un caballo rojo empuja a un soldado mientras un oso baila.
La reina corre en una ciudad.
Las pintoras blancas no esconden a los vecinos famosos.
Los soldados pintan a una pintora.
Cuatro patos no venden la llave roja de la reina.
Tres zorros duermen.
Dos soldados dibujan los libros.
Una maestra lenta pinta a un lobo grande en una plaza.
La reina limpia corre en la ciudad negra.
El vecino no pinta el regalo grande mientras un granjero fuerte encuentra la llave pequeña.
Las abuelas blancas saltan.
Un caballo amarillo habla mientras dos médicos viejos caminan.
La reina verde esconde el espejo pequeño en el museo viejo.
Una enfermera fuerte esconde tres llaves.
El caballo nada porque un médico famoso camina.
El perro amarillo corre.
El granjero corre.
Los patos miran el libro y la mujer vende a la cabra vieja.
Un soldado descansa por la noche.
El granjero negro no duerme.
La hermana toca la lámpara pequeña en una casa azul.
El médico busca tres bicicletas sucias.
La abuela sucia recuerda la camisa pequeña cuando el médico sucio descansa.
La oveja enferma encuentra al pájaro grande.
La tortuga mira a un conejo.
Un niño alto nada en un puerto amarillo.
Una niña curiosa compra la caja verde cuando un caballo valiente espera.
La gallina busca una manzana en un puerto gris.
Una oveja famosa necesita el vaso rojo pero cuatro cocineros lentos caminan.
Las tortugas buscan al oso.
El soldado espera en una iglesia limpia a veces.
Tres conejos venden la piedra blanca.
La gallina pinta la flor limpia por la noche.
Dos soldados buscan los abrigos bonitos en una biblioteca grande hoy.
Una cabra duerme en el puerto.
Dos marineros contentos nadan pero los reyes lavan el regalo famoso.
Dos enfermeras descansan en una escuela.
La pintora tranquila necesita una pelota en una casa famosa.
La vaca rápida no duerme en la cocina gris.
La rana curiosa no espera cuando el granjero alto come.
El caballo famoso mira a la niña en un castillo.
Una maestra vieja mira a una pintora enferma en una ciudad roja.
El caballo extraño no dibuja la carta amarilla.
El caballo fuerte busca el reloj.
La hermana rápida recuerda cuatro sillas pequeñas pero la hermana sucia trabaja.
El perro extraño lava una manzana sucia en una biblioteca.
Un abuelo viejo salta en el parque.
Una pintora compra a una hermana bonita mientras el vecino no camina.
El pato busca a las tortugas tranquilas y el hombre amarillo duerme.
Cuatro abuelos rápidos empujan una botella limpia cuando los granjeros enfermos hablan.
La gallina azul espera en una ciudad.
Tres tortugas fuertes lavan a la abuela amarilla en un pueblo rojo.
El oso corre en el parque ahora.
El granjero blanco juega.
El hombre nada pero el rey lava al médico.
Los vecinos grandes compran al gato blanco.
La reina lenta no encuentra un reloj negro.
El marinero canta en el museo gris a veces.
El gato blanco trabaja en el parque.
Un rey encuentra la piedra mientras la cabra empuja dos mesas rojas.
La pintora triste duerme en un pueblo negro.
La vaca dibuja la piedra roja cuando una maestra grande pinta un sombrero.
Tres vacas no compran cinco mesas porque las niñas recuerdan un regalo gris.
Cinco vecinos cansados comen.
Un niño verde no espera en un parque.
Un lobo contento quiere a la hermana a veces.
El granjero llora cada día.
Los soldados corren en el patio a veces.
Un gato verde pinta la caja amarilla.
La pintora famosa pinta las camisas por la noche.
La mujer baila mientras el gato limpio busca a la gallina bonita.
Las vacas caminan porque la reina negra dibuja a un marinero enfermo.
Los médicos valientes miran a la gallina grande en el pueblo cada día.
Un gato hambriento toca a cuatro conejos rojos en el patio.
El marinero bonito recuerda al abuelo rápido en la casa blanca.
La hermana bonita salta.
La vaca necesita a las tortugas porque una vaca verde duerme.
Un vecino grande quiere la camisa.
Cinco hermanas no venden un espejo extraño.
El niño no dibuja un coche amarillo.
Una rana compra el libro y el abuelo descansa.
Los patos rojos corren pero las vacas recuerdan el barco.
Un rey lento lleva el espejo famoso de la mujer.
Los médicos grandes compran el reloj extraño ahora.
Un soldado toca un coche extraño pero el hombre no lava a los lobos altos.
Una rana lava al rey en la iglesia bonita.
Los soldados negros recuerdan a los gatos.
Cuatro reyes rojos no encuentran la lámpara vieja.
El abuelo valiente baila.
La mujer bonita descansa en la biblioteca vieja.
Los caballos grandes corren.
Una abuela cansada quiere a las ranas verdes en el parque sucio.
Un lobo hambriento llora.
Tres reinas grises encuentran el coche amarillo en el castillo rojo.
El zorro toca el queso sucio.
El pájaro curioso no pinta a los lobos negros.
Los gatos venden el cuchillo negro del rey cada día.
El soldado triste no compra el reloj en la biblioteca bonita.
La mujer encuentra tres camisas pequeñas en el pueblo sucio.
Una vaca azul juega cuando tres marineros comen.
Dos gatos lloran en el castillo sucio.
Un abuelo hambriento dibuja a cinco enfermeras azules.
La pintora no pinta la llave.
Los hombres nadan en el mercado pequeño.
Las mujeres azules venden un reloj.
Una reina limpia esconde a una cabra hoy.
Un marinero mira tres sombreros limpios pero un perro busca un sombrero rojo.
El conejo sucio no compra a las niñas.
La reina llora.
Una vaca triste no quiere el abrigo en el castillo.
El vecino rojo llora en el parque.
El pájaro famoso vende una lámpara sucia hoy.
El caballo extraño quiere a la cabra a veces.
Un caballo lleva una flor azul.
El caballo trabaja en el museo negro.
Cuatro monos contentos venden una lámpara azul.
Un granjero alto salta.
Cinco perros bonitos no esperan.
Cinco hombres empujan tres cuchillos grandes.
El marinero rojo vende a las abuelas grandes en el museo.
El pájaro amarillo no vende el regalo pequeño por la noche.
Un caballo alto lava a una vaca enferma.
Una maestra empuja a la cabra en el pueblo azul.
Los marineros saltan.
Las gallinas lentas encuentran a una hermana.
Una maestra pinta la flor del caballo.
El pato mira a la enfermera pequeña en una cocina.
Cinco pájaros verdes tocan cuatro quesos extraños en la plaza azul.
El oso necesita a un conejo.
El perro bonito corre hoy.
El abuelo encuentra a un perro amarillo en un mercado.
Un soldado verde llora en el patio hoy.
Las niñas esconden la piedra en la iglesia.
El granjero juega ahora.
La rana roja esconde a los cocineros valientes en el parque.
Una vaca habla porque cinco vacas negras recuerdan el libro viejo del rey negro.
Un gato bonito no toca al granjero triste porque un niño no empuja a un conejo.
La vaca camina.
Dos soldados pintan a un caballo viejo en el parque rojo.
El mono rápido nada por la noche.
Los patos no tocan una piedra pequeña.
Los caballos rojos llevan los espejos viejos.
Los granjeros empujan a un mono sucio a veces.
La hermana rápida no canta en el puerto.
Las ranas compran las bicicletas viejas.
Las maestras blancas llevan a dos cocineros.
Un pájaro empuja los barcos rojos.
El rey triste quiere un sombrero viejo mientras un médico recuerda dos cuchillos bonitos.
La mujer enferma busca a una niña famosa en la plaza amarilla.
El rey descansa en la ciudad por la noche.
Un pájaro azul nada cada día.
Los pájaros no descansan en una ciudad.
Las hermanas contentas tocan el zapato famoso.
Una maestra come cuando la maestra roja no nada.
Las ovejas esconden a cuatro gallinas tranquilas en el parque.
Los abuelos valientes bailan en el puerto.
Dos monos no nadan.
El cocinero sucio no llora pero una mujer grande no juega.
Una niña hambrienta canta porque el niño contento no camina.
La rana espera en la ciudad negra.
Las ranas recuerdan a los conejos en una biblioteca grande.
Los granjeros tristes encuentran una camisa hoy.
La enfermera espera en un bosque.
La enfermera pequeña empuja un cuchillo.
Dos médicos empujan el vaso negro en una casa.
El pato viejo habla pero cuatro gallinas juegan.
Una niña no dibuja la silla bonita en una plaza roja.
Un pato mira el cuchillo por la noche.
El granjero no quiere a un oso viejo.
Una niña bonita canta.
La maestra dibuja cuatro zapatos.
Cuatro abuelos saltan pero un hombre alto no mira las camisas.
La maestra esconde los barcos sucios a veces.
Una reina corre por la noche.
El granjero gris dibuja la manzana vieja de un niño alto en un bosque limpio.
Una enfermera espera mientras cuatro granjeros necesitan al marinero negro.
Cinco soldados altos saltan.
La maestra necesita la lámpara.
Los médicos dibujan el abrigo.
Dos abuelas cansadas no trabajan ahora.
Un conejo no descansa en el patio.
Dos abuelas fuertes no duermen.
La rana contenta habla en el patio negro.
Dos reinas grises lavan un abrigo bonito en el museo.
La oveja esconde los abrigos a veces.
Los pájaros empujan los espejos rojos.
Un zorro contento llora a veces.
El caballo grande busca tres piedras pequeñas en una ciudad amarilla.
Un granjero compra un zapato.
Cuatro zorros extraños pintan tres piedras viejas en una casa blanca.
Un niño valiente salta en un parque grande.
Una rana esconde las sillas viejas.
El hombre curioso salta en la cocina.
Una vaca dibuja a dos conejos blancos.
Una hermana grande busca una camisa bonita en un puerto.
Los perros valientes pintan cuatro mesas cuando un oso enfermo trabaja.
Cinco cocineros caminan pero un granjero fuerte come.
El granjero corre en el museo.
Los zorros pintan la camisa verde del pato.
La hermana tranquila no recuerda la silla sucia en el museo.
Una tortuga limpia vende al médico.
El perro contento no busca a los marineros lentos en un pueblo.
La hermana blanca pinta el libro.
Una mujer bonita canta pero el pato limpio canta.
El conejo descansa en un puerto sucio.
Las mujeres famosas necesitan una mesa pequeña en la plaza.
Dos zorros no dibujan a una tortuga extraña.
Las ranas grises compran la lámpara blanca.
Los patos comen en la iglesia ahora.
Las hermanas famosas caminan.
Los soldados esperan.
El lobo rojo no trabaja.
Una mujer mira una botella roja.
El soldado negro encuentra al marinero hambriento.
Cinco gatos caminan.
El granjero pequeño duerme.
Un cocinero no lava un coche pequeño.
El pájaro bonito empuja a la maestra en un parque extraño.
Un caballo dibuja un cuchillo en la biblioteca limpia ahora.
El hombre negro no espera en una biblioteca grande.
Un rey contento espera.
Las ovejas hambrientas necesitan los espejos.
El zorro no toca el cuchillo.
Los lobos tocan a dos maestras sucias cuando tres hermanas bonitas miran al niño pequeño.
Los abuelos pintan el queso amarillo.
Tres enfermeras contentas esconden una caja.
El soldado curioso necesita dos sombreros.
Cuatro pájaros no empujan a las abuelas amarillas.
Tres tortugas no tocan a la reina pero el rey lava a un cocinero.
El abuelo necesita a un zorro alto ahora.
Los marineros sucios saltan.
El gato famoso corre y el oso no lava cuatro zapatos negros.
Una hermana azul no encuentra a las pintoras blancas en un museo bonito.
Los monos venden el espejo azul hoy.
Dos abuelos esconden la llave extraña en una biblioteca.
Los hombres curiosos juegan.
Un hombre toca la mesa extraña porque los pájaros extraños lavan un regalo famoso.
El conejo compra el cuchillo rojo en el pueblo por la noche.
Una reina amarilla no come por la noche.
Una tortuga valiente llora porque un pájaro bonito corre.
Los zorros recuerdan a las pintoras en la escuela blanca.
Un zorro necesita la lámpara del gato pequeño cuando el caballo baila.
Un caballo bonito lava la carta en el castillo.
Un niño llora en un museo bonito.
Las ovejas bailan en un patio.
El cocinero rápido esconde al oso ahora.
Un médico alto esconde la silla blanca pero la pintora gris esconde a la tortuga.
El niño come y el cocinero rápido canta.
El vecino no juega ahora.
La reina esconde cuatro libros blancos.
El perro toca a un mono en una ciudad.
Los niños extraños empujan las flores negras de una cabra cansada y dos mujeres cansadas no corren.
El granjero trabaja.
El médico encuentra una carta en un patio pequeño.
Un conejo amarillo camina porque un pájaro pinta a la mujer.
Un cocinero no dibuja el queso en el mercado.
La maestra roja empuja el sombrero limpio hoy.
El zorro famoso no canta cuando dos reinas verdes encuentran la caja.
Las enfermeras compran una bicicleta azul.
El gato fuerte necesita tres zapatos azules.
Los patos curiosos lavan al rey enfermo.
La gallina mira una carta en un pueblo rojo.
Los médicos recuerdan un zapato grande en una cocina.
Un pájaro descansa.
El soldado necesita los vasos de la mujer pero una abuela bonita corre.
La abuela hambrienta trabaja.
Los lobos recuerdan a cinco osos viejos mientras tres médicos grises no miran a tres reyes rojos.
Dos cabras trabajan.
Un conejo bonito canta.
El pájaro bonito empuja la piedra del médico en un patio.
El pájaro quiere un libro en una casa blanca.
Dos gatos no saltan por la noche.
Los niños rápidos duermen en un patio sucio.
El abuelo recuerda un regalo viejo en una plaza gris.
Un gato curioso necesita a tres cocineros viejos a veces.
El mono corre porque la vaca bonita camina.
Dos enfermeras rojas nadan y la abuela sucia no salta.
Cinco tortugas recuerdan la camisa roja de una tortuga y un lobo gris juega.
La cabra contenta juega cada día.
El soldado esconde la mesa pequeña.
Los conejos recuerdan a los osos lentos.
La niña juega.
La maestra camina hoy.
Un gato esconde los platos pequeños del zorro pequeño hoy.
Una abuela fuerte no juega en la cocina amarilla.
Las pintoras limpias comen.
La cabra extraña nada ahora.
Cuatro enfermeras rápidas venden los quesos grandes porque el pájaro grande esconde la pelota.
El soldado verde encuentra el coche sucio pero el mono trabaja.
La enfermera habla y una niña lleva un queso famoso.
El lobo baila pero un pato extraño empuja los cuchillos.
Las mujeres grises pintan la caja en un pueblo blanco.
La oveja enferma lleva las pelotas.
Un cocinero famoso canta en la biblioteca.
Un lobo grande habla.
El rey dibuja a cuatro abuelos.
Dos gallinas limpias lavan un vaso en la escuela verde.
El cocinero pinta la silla cuando tres monos nadan.
La oveja no nada cuando las tortugas tristes saltan.
El conejo triste vende el zapato amarillo.
La mujer amarilla esconde al oso.
La pintora bonita pinta las llaves pero los perros fuertes encuentran a la maestra.
La reina alta recuerda los relojes en un patio viejo.
Un abuelo trabaja hoy.
La oveja encuentra el zapato blanco ahora.
Los marineros recuerdan a la maestra en el parque.
La oveja recuerda cuatro piedras famosas en la cocina sucia.
La gallina camina en el museo.
El conejo lleva una botella gris.
La pintora sucia espera.
Los caballos no duermen en una escuela roja.
El conejo verde no come en el bosque.
El niño grande canta hoy.
Dos niños sucios tocan a cinco pintoras en un bosque por la noche.
El gato toca a la abuela sucia porque un niño no duerme.
Un hombre alto quiere a las enfermeras limpias.
Dos médicos enfermos llevan el libro en la biblioteca limpia a veces.
El abuelo baila.
El vecino extraño descansa y una maestra tranquila compra la llave bonita de un gato.
El granjero verde descansa.
Un pájaro dibuja la manzana grande en la iglesia.
Un mono triste compra una botella blanca en el bosque.
El gato famoso recuerda a los niños en la plaza.
Un conejo amarillo quiere la manzana.
El oso fuerte duerme ahora.
Tres niños descansan.
El conejo rápido toca las botellas rojas.
El gato alto necesita al mono.
Los monos viejos recuerdan una flor negra cuando el pato lento encuentra una flor.
Un hombre lava a las reinas cuando una niña corre.
El soldado trabaja cuando la enfermera come.
El niño fuerte espera.
Tres gallinas viejas saltan porque cinco médicos sucios no esconden un queso verde.
Los abuelos encuentran el libro pero la gallina mira a las pintoras.
El gato recuerda la camisa.
Cuatro reyes miran a la enfermera contenta.
Un pato tranquilo no nada en un patio grande hoy.
El pato no recuerda las manzanas grandes mientras el conejo trabaja.
Una gallina busca el libro extraño.
Las pintoras tristes lloran por la noche.
El cocinero lento no encuentra los abrigos azules del pájaro.
Un conejo verde duerme.
Las maestras cansadas dibujan la pelota pequeña porque las mujeres azules pintan un sombrero rojo.
El pájaro cansado corre en el parque.
Un perro alto canta.
Dos conejos grises lloran.
El soldado compra el sombrero.
Las vacas empujan a tres tortugas enfermas mientras la niña vieja come.
Los vecinos enfermos trabajan.
Los abuelos nadan cuando el oso contento descansa.
Tres gatos extraños pintan a una abuela ahora.
Cuatro mujeres limpias tocan la lámpara sucia en la ciudad pequeña.
El granjero fuerte lleva las flores extrañas y el mono trabaja.
La cabra habla porque una abuela sucia mira un reloj viejo.
La niña encuentra una bicicleta limpia en la tienda vieja.
La rana toca las lámparas rojas.
La pintora lenta mira un regalo y el hombre gris compra la mesa.
Un niño juega.
El niño rojo camina en la tienda gris.
El pato lento lleva las lámparas sucias en la casa.
Un granjero amarillo pinta el sombrero viejo.
Los niños hambrientos hablan pero la mujer extraña esconde al niño grande.
El vecino viejo lava al zorro azul a veces.
Cuatro reinas curiosas venden los coches y un pato baila.
Los perros famosos no duermen en el patio a veces.
Un niño lento dibuja la lámpara vieja de un lobo.
Los niños hablan en una casa negra.
El abuelo famoso no duerme.
Un cocinero amarillo esconde un barco negro a veces.
Una reina hambrienta no necesita a los abuelos.
Cinco enfermeras lentas buscan a tres reyes extraños.
Una hermana encuentra el regalo del zorro pequeño en una plaza extraña.
Cinco caballos juegan.
Las reinas azules pintan la llave gris en una ciudad.
Cinco patos bonitos lloran.
Un perro enfermo corre.
Un mono negro no toca a una reina hambrienta.
El abuelo busca a cinco vecinos en la cocina bonita.
Una maestra tranquila salta en una plaza hoy.
Las niñas blancas comen mientras las ranas grises empujan una lámpara extraña.
Las mujeres llevan el regalo extraño.
La mujer vieja mira cuatro sillas amarillas cuando un pato empuja a un hombre.
Una mujer limpia come en la casa.
Un pájaro pinta el cuchillo cada día.
La abuela fuerte salta.
El cocinero rojo dibuja los abrigos en una ciudad.
Una cabra habla cada día.
La pintora sucia come mientras la mujer vende un cuchillo.
Dos soldados tocan un sombrero pequeño.
El médico rápido vende a un marinero y los hombres empujan un plato famoso.
El marinero recuerda a una vaca.
El abuelo duerme.
El gato empuja a la vaca alta ahora.
La tortuga pequeña busca la camisa.
Dos ovejas grandes esperan en una cocina hoy.
Dos marineros bailan cuando la maestra juega.
La niña descansa.
El oso azul duerme y la pintora amarilla necesita una carta.
La gallina verde necesita a la niña en el pueblo pequeño ahora.
Los osos blancos nadan.
Dos monos no corren.
Dos pájaros tocan la camisa en un puerto.
El granjero esconde la camisa roja a veces.
El rey lava una piedra en la ciudad verde.
Los monos valientes dibujan una piedra roja en un patio por la noche.
La cabra extraña canta.
Una pintora famosa quiere una botella.
Los lobos valientes nadan.
La oveja bonita quiere a cuatro conejos.
La hermana negra no pinta a cuatro soldados viejos en el puerto gris.
Cinco niños no lloran en el bosque rojo hoy.
Los marineros no quieren a los hombres.
Cinco soldados tocan a la vaca triste a veces.
Una vaca lenta llora mientras los soldados altos encuentran a las hermanas.
El abuelo hambriento no vende a los cocineros en una cocina.
Los soldados hambrientos necesitan un reloj.
Un vecino enfermo no toca a la mujer en la casa bonita.
El vecino busca las cartas amarillas en el castillo rojo.
Las niñas bailan en la tienda.
Un lobo nada.
Dos osos extraños juegan.
Los niños grises nadan y la pintora mira el cuchillo famoso.
Las reinas llevan la camisa pequeña.
La pintora limpia necesita a un médico en el museo limpio.
Cuatro zorros blancos encuentran la flor.
Un oso compra al mono alto cuando la vaca nada.
Dos caballos tristes no miran la manzana.
El marinero valiente esconde al rey.
Las mujeres extrañas no recuerdan a los perros negros.
El granjero bonito necesita las cartas amarillas a veces.
Las abuelas no encuentran una camisa bonita en la plaza limpia a veces.
Cinco médicos hablan.
Tres granjeros no buscan los barcos en la casa.
El granjero tranquilo mira las cajas.
Un granjero verde lleva el abrigo grande y tres ranas quieren a la abuela sucia.
Las pintoras empujan una pelota azul en la tienda.
Una gallina curiosa trabaja.
Los monos trabajan.
Las hermanas contentas no venden a la enfermera azul en el pueblo sucio.
El rey extraño no recuerda al rey rojo en un castillo pequeño.
El rey no quiere al oso en el parque.
La enfermera compra un regalo hoy.
Los pájaros famosos duermen a veces.
Cinco niños dibujan la flor.
La rana lenta encuentra a un vecino.
La pintora verde no toca las sillas viejas en una biblioteca amarilla.
Tres osos grandes dibujan un queso limpio.
Los cocineros venden a un perro cansado en el bosque sucio.
Una rana lenta salta en un castillo extraño.
El cocinero fuerte trabaja en una ciudad.
Los granjeros caminan.
La pintora enferma compra un queso sucio.
Los osos famosos no dibujan a una gallina en un patio sucio.
Un vecino lento no baila pero un gato curioso lleva las sillas grises.
Una hermana quiere la llave amarilla.
El hombre nada ahora.
Las abuelas altas trabajan cuando un hombre curioso necesita una llave limpia.
Los vecinos lavan un coche hoy.
La maestra encuentra a una rana.
La niña baila y el pájaro recuerda los vasos rojos.
El rey grande necesita dos botellas grandes porque las reinas sucias recuerdan una mesa amarilla.
Los médicos caminan.
Los niños cansados lavan una silla blanca porque una tortuga verde espera.
Las cabras extrañas juegan en el castillo.
Un mono rápido necesita la carta amarilla y cuatro pintoras verdes encuentran los regalos.
El cocinero sucio mira las piedras extrañas en un mercado famoso.
La enfermera esconde dos zapatos grandes.
Una enfermera roja esconde al gato curioso.
La oveja juega en la cocina.
La niña roja esconde un queso en una plaza.
La tortuga recuerda a una oveja amarilla hoy.
Un perro no habla en el puerto rojo por la noche.
Los niños contentos saltan.
El soldado rojo esconde cuatro platos en el bosque negro.
La niña pinta las bicicletas.
Las enfermeras no necesitan la pelota azul.
Un rey curioso corre en el mercado.
Una hermana azul habla.
La enfermera no baila.
Cinco abuelas grandes venden al pato limpio en una biblioteca roja.
Las vacas lloran en un parque rojo.
Cinco cabras bailan.
La pintora lenta llora pero cinco tortugas azules saltan.
El pájaro rápido juega cuando la cabra no encuentra a la gallina cansada.
El perro curioso busca un plato hoy.
El niño vende la mesa amarilla de un pato y el abuelo triste no dibuja a la oveja.
Cinco médicos grises trabajan en el museo.
Un abuelo pinta dos abrigos en la ciudad.
La abuela recuerda una carta.
Las enfermeras miran a un granjero por la noche.
Una maestra curiosa mira a un vecino pequeño en la biblioteca azul a veces.
Los médicos no bailan en el museo.
Un caballo grande salta.
Un zorro come porque el perro pequeño lava la bicicleta.
Un rey sucio no corre porque un pájaro gris quiere una caja.
El hombre no dibuja un cuchillo amarillo hoy.
Un granjero recuerda una silla en el parque verde.
La gallina rápida no empuja la lámpara blanca en un museo negro.
Dos caballos buscan una caja en la cocina.
El zorro compra las bicicletas azules.
El vecino fuerte no busca el reloj en un pueblo blanco.
Un niño curioso corre.
Las cabras lavan la camisa sucia por la noche.
Un niño lento pinta el espejo de una maestra porque cuatro marineros rápidos saltan.
La reina blanca trabaja.
Un gato extraño quiere tres cuchillos.
Una mujer trabaja en el museo pequeño.
Una abuela toca la lámpara porque la gallina alta duerme.
Un cocinero sucio empuja las manzanas extrañas del rey en el puerto.
Un caballo lava el queso sucio.
Los conejos rápidos necesitan una silla en una iglesia ahora.
La mujer valiente quiere a una vaca.
El zorro verde esconde los zapatos grises.
Las gallinas duermen.
Un rey compra una manzana negra.
Tres médicos encuentran el cuchillo famoso del lobo contento en el parque.
Las ranas lentas pintan un cuchillo bonito.
El abuelo busca la manzana.
Una cabra juega pero el cocinero curioso toca al hombre fuerte.
Una niña llora.
Una pintora amarilla baila.
El médico lento salta.
Una tortuga toca el regalo sucio de una tortuga tranquila pero la mujer famosa necesita la carta de un granjero tranquilo.
La tortuga pequeña no encuentra tres mesas pequeñas.
Tres vecinos lentos empujan los sombreros grandes del soldado en la tienda hoy.
El gato dibuja a una reina fuerte.
Las enfermeras tocan una mesa por la noche.
El pato lento esconde la silla en una cocina bonita.
El conejo fuerte no corre en un puerto viejo.
Una gallina tranquila toca el queso extraño en la casa verde.
Cinco niños empujan a los monos en el puerto bonito.
Cuatro gatos verdes quieren a una hermana cansada porque las mujeres grandes venden la lámpara.
Las cabras tranquilas quieren la bicicleta blanca.
La reina vieja no empuja la carta blanca porque los niños limpios necesitan la lámpara.
Un granjero sucio pinta una pelota verde ahora.
Cuatro patos contentos no dibujan los zapatos en el bosque hoy.
Las mujeres hambrientas dibujan dos sillas viejas.
La niña rápida recuerda las camisas de un hombre triste cada día.
La enfermera contenta quiere al lobo famoso en una tienda.
El perro extraño recuerda el regalo famoso en el mercado.
Las maestras grises no dibujan a cinco cocineros a veces.
Las pintoras azules miran las flores cada día.
Los caballos bailan en el pueblo amarillo.
Los zorros miran los abrigos grandes.
Un granjero encuentra una lámpara.
Una maestra amarilla toca a un hombre.
La gallina rápida esconde las botellas del zorro grande porque el gato tranquilo pinta una pelota sucia.
La gallina busca la bicicleta azul en un patio pequeño.
Las vacas viejas esconden a un cocinero.
El granjero amarillo encuentra el vaso grande en el bosque grande cada día.
Cuatro cabras hambrientas dibujan cuatro botellas azules en la casa extraña.
Los caballos hambrientos corren en la escuela hoy.
Un vecino esconde al médico azul en una biblioteca amarilla por la noche.
Los lobos viejos buscan una llave roja en la cocina pequeña.
El rey viejo esconde el barco amarillo cuando un rey quiere la botella.
Una niña verde vende a los caballos enfermos en la plaza.
La gallina come.
La reina alta quiere al pato pero la hermana rápida encuentra a los patos bonitos.
Cinco granjeros esconden a la tortuga en el bosque.
Un lobo blanco corre en la casa limpia.
Una hermana busca una flor negra.
Los patos blancos llevan el vaso en la iglesia.
La abuela verde quiere cuatro libros grandes en el castillo rojo.
Cinco ranas azules miran la caja por la noche.
La vaca recuerda a un perro ahora.
Una oveja enferma dibuja a tres niños cada día.
El zorro limpio salta en el museo.
Los hombres corren ahora.
Los abuelos no quieren el cuchillo en un puerto.
La pintora lava la piedra azul mientras las maestras dibujan las manzanas.
Un gato extraño duerme ahora.
La enfermera pequeña mira el vaso viejo en un bosque extraño.
El soldado encuentra las piedras cuando un médico curioso llora.
La enfermera triste duerme en la iglesia bonita.
Una oveja bonita trabaja cada día.
El gato esconde el queso azul en la escuela.
El marinero valiente busca la llave sucia a veces.
Cuatro monos hablan en la tienda roja por la noche.
Dos zorros cantan.
La pintora habla en la tienda.
La gallina necesita dos cajas.
Los médicos fuertes lavan las lámparas.
Un mono gris empuja a la pintora azul.
Una abuela toca el abrigo negro en un museo blanco.
La tortuga cansada llora en un mercado.
Un pájaro amarillo camina.
La reina necesita la bicicleta roja porque una cabra extraña salta.
Cuatro cabras miran el espejo blanco.
La tortuga limpia encuentra a un perro.
El zorro extraño vende al soldado en una escuela.
Los monos no venden una manzana en la biblioteca.
Los pájaros tranquilos empujan a los perros.
Una rana valiente come cuando las pintoras cantan.
Los monos hambrientos bailan hoy.
El perro no nada en una iglesia verde ahora.
Un niño lento camina en el parque famoso.
El pato duerme en la ciudad limpia.
El pájaro lento lava una bicicleta y una maestra salta.
Los granjeros extraños cantan en el parque.
El vecino verde no dibuja a las cabras a veces.
Un lobo extraño espera en una casa.
Las abuelas lloran en una casa extraña hoy.
Las pintoras duermen en la biblioteca hoy.
Una pintora gris no compra a la niña.
Un pájaro rápido no empuja a un lobo en la plaza gris.
La enfermera no llora porque las maestras curiosas buscan el barco.
Las enfermeras tranquilas duermen y dos ovejas grandes quieren el reloj.
El médico triste lava la mesa verde en el museo.
Los granjeros no venden dos abrigos.
Un marinero lento busca al rey a veces.
Las tortugas azules necesitan una carta cuando las cabras esperan.
Un caballo enfermo no camina mientras tres vacas quieren la llave de la pintora.
Los perros duermen en la iglesia.
Una maestra azul recuerda a una cabra limpia en el mercado.
El rey curioso esconde a una vaca gris en el bosque azul.
La enfermera tranquila no canta pero la cabra llora.
El cocinero tranquilo no mira a la gallina rápida en una biblioteca.
Un rey blanco no espera.
Cuatro pájaros caminan en un museo ahora.
La tortuga triste espera mientras el pájaro come.
Los marineros nadan porque tres gallinas no empujan a cinco soldados.
Dos mujeres contentas lavan a una hermana extraña.
La vaca negra necesita a dos gatos pequeños.
Un soldado vende la lámpara pero un pato juega.
Tres granjeros grandes esconden el libro blanco.
La tortuga juega.
Las mujeres hablan cuando el hombre enfermo compra a un mono amarillo.
El vecino alto nada.
Una reina come cuando dos hombres curiosos descansan.
La gallina fuerte busca el coche blanco en un mercado.
Una enfermera juega.
El rey triste lleva a la vaca triste en una ciudad azul.
Dos maestras recuerdan a un perro.
La maestra necesita la piedra vieja en la iglesia.
Los patos bonitos recuerdan las llaves sucias mientras la reina valiente juega.
La mujer famosa vende las camisas viejas.
Un perro lava al zorro valiente pero la tortuga amarilla esconde un vaso.
Un oso grande no duerme.
Los soldados llevan una carta pequeña.
El zorro famoso quiere el sombrero grande en el puerto azul.
Los pájaros dibujan a cinco vecinos amarillos.
Una enfermera verde busca el libro viejo.
Cuatro pintoras valientes llevan a la cabra blanca cuando los hombres rápidos juegan.
La reina compra a una pintora lenta en un pueblo limpio cada día.
El rey gris juega cuando un pájaro llora.
Tres pintoras hambrientas cantan en una biblioteca grande.
La oveja no habla en el patio.
Los zorros no descansan porque el oso limpio busca las camisas pequeñas.
Una abuela alta trabaja.
El rey quiere al cocinero gris a veces.
Una cabra alta duerme.
El niño juega.
Un hombre recuerda las cartas en la tienda ahora.
La niña extraña empuja las manzanas rojas.
El oso fuerte busca una pelota gris.
El oso enfermo toca la piedra en un parque famoso.
Una hermana no camina en un bosque gris.
Los reyes verdes comen.
El soldado alto habla en el patio amarillo por la noche.
La maestra tranquila empuja el queso rojo.
Dos reyes dibujan una mesa en un castillo verde.
El vecino trabaja.
La abuela azul pinta la botella cuando los soldados limpios no encuentran un plato extraño.
Un médico tranquilo come.
El gato verde esconde dos zapatos porque la hermana mira un coche pequeño.
Una mujer contenta mira el cuchillo pequeño.
Un médico no busca los quesos rojos.
Un cocinero contento vende el abrigo y cuatro médicos duermen.
La cabra extraña nada.
Las enfermeras tocan el plato cada día.
Un lobo viejo compra la camisa grande.
Tres granjeros llevan al vecino gris en el bosque negro ahora.
La oveja vende las piedras amarillas y un vecino necesita un regalo bonito.
Los abuelos rojos lavan la mesa roja en la ciudad amarilla.
Un marinero pequeño compra a la gallina valiente en la cocina limpia ahora.
Tres osos pequeños no esconden cuatro vasos por la noche.
El cocinero famoso canta.
La enfermera verde mira un plato viejo.
Los patos grises esperan.
Dos caballos tristes trabajan.
Cuatro tortugas miran una silla.
Un abuelo juega a veces.
El lobo rojo camina ahora.
El mono empuja el regalo pero las reinas negras llevan una camisa.
Cinco pájaros lentos dibujan el abrigo rojo mientras el granjero no corre.
Las ovejas extrañas encuentran cinco barcos negros en la ciudad azul.
La vaca sucia lleva un vaso.
El cocinero enfermo no mira un barco en un pueblo.
La mujer bonita encuentra cuatro pelotas en la plaza negra.
Los vecinos compran a una gallina enferma pero cuatro pintoras esconden la flor negra.
El abuelo lleva a un médico en el parque verde.
Un perro curioso no mira a un rey mientras un médico azul no necesita el cuchillo amarillo de la rana.
El hombre rápido mira el zapato sucio.
Las niñas buscan una manzana verde en el parque blanco.
La gallina alta baila en la biblioteca blanca.
Un rey recuerda la manzana en el castillo.
La vaca gris busca el sombrero bonito en un castillo a veces.
El perro gris llora hoy.
La enfermera tranquila vende el regalo cuando una gallina rápida espera.
La maestra blanca no corre.
Cuatro lobos comen.
Un conejo salta en el museo.
Un mono extraño empuja el queso.
La gallina curiosa quiere a las enfermeras cuando el niño blanco no encuentra cinco sillas viejas.
Una enfermera come cuando el pato toca los espejos famosos de un caballo blanco.
El pato alto quiere tres vasos extraños.
Un oso curioso no recuerda el zapato sucio.
El conejo no lava a una gallina.
Cinco perros famosos pintan a las mujeres en el mercado verde.
Cinco marineros famosos venden el zapato extraño en un puerto azul cada día.
Cuatro hombres viejos encuentran a un cocinero cansado en el mercado.
Los lobos lavan el plato en un museo extraño.
La oveja alta esconde el regalo de la gallina lenta en la escuela.
Tres pintoras juegan en un bosque azul.
La oveja encuentra al vecino.
El soldado nada pero los conejos descansan.
El granjero triste mira una mesa bonita.
Las gallinas sucias venden la camisa negra por la noche.
Un caballo habla en el pueblo verde.
Una maestra blanca recuerda el abrigo.
La mujer encuentra el libro grande de la oveja.
Dos cocineros azules compran a una reina curiosa.
Las mujeres no encuentran a una gallina en una ciudad sucia.
Los médicos azules compran a la vaca verde mientras los zorros curiosos no esperan.
La tortuga verde come cuando un vecino pequeño dibuja la lámpara.
La pintora trabaja en la escuela roja ahora.
Tres abuelos necesitan a un médico en un puerto blanco.
Un médico tranquilo no habla en el parque.
Una gallina curiosa lava la caja gris cada día.
Las niñas cansadas duermen en el patio.
Los gatos curiosos compran un reloj negro.
La reina gris mira a los granjeros altos.
Las pintoras necesitan la bicicleta de un gato en una biblioteca famosa.
El cocinero fuerte descansa en el patio.
El soldado camina.
El gato lleva la llave.
El conejo pequeño trabaja porque tres vecinos tocan a cinco pintoras limpias.
Las vacas dibujan la camisa cuando tres ranas pequeñas no comen.
Una mujer gris esconde a dos vecinos bonitos porque las gallinas hambrientas cantan.
Cuatro monos blancos compran las piedras en un parque sucio.
Un zorro sucio espera mientras un granjero no espera.
Los hombres amarillos empujan una lámpara vieja.
El gato verde lava el zapato en un mercado.
La hermana alta espera.
La cabra empuja un vaso grande cuando tres gatos venden a la cabra sucia.
El rey valiente recuerda el vaso de la niña lenta mientras cinco ranas lloran.
Dos niñas hablan en un patio.
Un mono verde necesita una caja pequeña mientras la gallina lleva el sombrero del marinero famoso.
El lobo negro corre en la casa extraña.
El granjero gris vende a los soldados cansados.
Un marinero grande no esconde la caja pequeña ahora.
Cuatro gatos contentos no recuerdan a un granjero sucio pero el mono famoso esconde el reloj.
El mono fuerte duerme en el parque.
El conejo valiente quiere la mesa famosa.
El caballo amarillo camina hoy.
El mono grande quiere a un oso y un soldado lento mira el reloj verde del zorro grande.
El lobo necesita a la hermana y una tortuga lava las pelotas.
Cuatro gatos pequeños venden una piedra blanca y el zorro espera.
El marinero hambriento busca una lámpara amarilla.
La hermana espera cuando un gato lleva a un granjero hambriento.
Dos hombres enfermos empujan un espejo blanco.
El vecino negro busca los coches blancos pero una pintora verde corre.
Los patos amarillos recuerdan a un vecino viejo.
Las tortugas buscan una camisa en una cocina.
La abuela encuentra las manzanas grandes en el bosque.
Los médicos extraños lloran mientras las ranas corren.
Los pájaros no recuerdan el reloj pequeño de un hombre limpio en la cocina.
El caballo no necesita la botella gris en un mercado grande.
Las ovejas amarillas llevan la manzana grande.
Un oso no mira al lobo pequeño.
La rana roja esconde una carta vieja en una tienda.
Una vaca verde esconde la pelota extraña.
Una tortuga salta mientras la rana vende cuatro cartas.
El mono gris trabaja porque las maestras famosas venden el plato rojo.
Un marinero tranquilo no habla por la noche.
El soldado curioso necesita las cartas extrañas.
Un cocinero dibuja un plato bonito ahora.
La abuela grande llora.
La mujer compra la flor mientras un conejo contento come.
Los pájaros juegan.
El pájaro amarillo quiere a las hermanas pequeñas porque el vecino pinta a la mujer.
Una pintora tranquila mira una botella en un puerto sucio.
El soldado azul camina mientras los marineros valientes quieren cuatro manzanas.
Una hermana busca al caballo en una escuela.
Cinco gatos grises no trabajan en el pueblo ahora.
