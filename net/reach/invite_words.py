"""The 512 words of invites. Releases refuse words they don't know, so the list never changes.

Accents aside, nearly all are spelt alike in English and French. No slip of one letter turns one
into another, so a typing mistake is caught before it costs a try.
"""

from typing import Final

_LIST = """
accent action agenda agent agile alaska album alpha anaconda angle animal anorak antique aquarium
arizona article artisan atlas avenue bacon badge bagel bandana bandit banjo baobab baseball bastion
begonia beluga berlin bermuda biscuit bison blizzard bolero bonbon bongo bonnet bonsai bonus borneo
boston boutique bowling bracelet brave brioche bronze brownie budget bungalow burrito cabaret cable
cacao cactus camera camping campus canada canal canoe canyon cape capital capsule carafe caramel
cardigan cargo caribou carton cascade casino central champion chance cheddar chicago cinema circuit
client clown coach cobalt cobra cockpit cocktail college colorado comet concert condor cone confetti
contact cookie correct corridor cosmos costume courage couscous cousin cowboy coyote crayon cricket
cube cuisine curry cyclone dakota danube delta design dessert detail diagonal dialogue diesel dingo
direct disco distance divan dollar domino double dragon dribble drone dublin duel dynamo echo eclair
eclipse effort electron elegant elephant elixir encore escargot eureka everest exact expert extra
facade fanfare ferry festival feta fiesta figure film final flamenco folklore fondue football force
format fortune forum fragile fruit futon gadget gala gamma garage gazelle gecko geranium glacier
globe golf gouda gourmet graffiti granite granola guide habitat hamster hangar helium himalaya
hockey horizon hotel ibis iceberg igloo illusion image immense impact impala index indigo instant
intense internet jackpot jade jaguar jargon jazz jogging journal judo jungle junior jupiter jury
justice karate karma kayak kenya ketchup kilo kimono kiwi koala kraken label labrador lantern laser
lasso latitude leopard lion local logo lotus macaroni machine madrid maestro magazine magenta magma
magnolia manga marathon marina matador match maximum medium melon mentor menu message metal metro
million mimosa mineral minimum minute miracle mirage mission mobile modem module molecule moment
monaco montreal monument mousse muffin muscle musical mustang nature nectar neon nepal neptune
nevada niagara nickel ninja noble normal note nova nylon oasis obstacle ocean octave olive omega
ontario opera oracle orange origami original otter ozone paella page palace palette panama panda
panorama paprika papyrus parade parasol parent paris parking parmesan passage pastel patience patio
pelican pergola pesto photo phrase piano pigeon pirate piston pivot pixel pizza plasma plateau plume
podium poker polka pollen poncho popcorn portrait portugal possible poster potion prairie praline
prince profit proton public pudding pulsar puma puzzle python question radar radio raisin ranch
ravioli recital record refrain region relief reptile risotto robot rodeo rose roulette route routine
royal rugby rumba safari saga sahara salami salon salsa samba sandwich sardine satin sauce sauna
scenario scooter score scorpion secret sepia serpent sesame signal silence silicone simple slalom
slogan soda solo sombrero sonar soprano source souvenir sprint squash stable station statue stock
studio style sudoku sultan sumatra sumo super surf surprise sushi suspense taco tahiti talent
talisman tandem tango tapir taxi temple tempo tennis tenor terminal texas texture thermos ticket
tiramisu toast toboggan tofu tokyo torrent totem toucan train triangle tribunal trident trio triple
troll trombone tuba tunnel turban turbine turbo tutu ultra union unique urgent vampire vase venus
veranda verdict vertical video viking village violet visa visible volume vortex voyage wagon wasabi
weekend wifi wombat yeti yoga yoyo zenith zero zigzag zinc zombie zoom
"""
WORDS: Final = tuple(_LIST.split())
