"""JSON, compressed so that it still fits a text column. JSON that was stored plain reads as it is."""

import zlib
from base64 import b64decode, b64encode

# A tap is too short to repeat itself, so compression starts from what most taps say.
# Stored rows cannot be read without these very bytes: never change them.
_PRIMER = (
    b'[{"do":"next"}][{"do":"attack","by":"","target":"","weapon":"","options":{"aim":true},"dice":{"attack":[],'
    b'"soak":[]}},{"do":"react","by":"","with":"dodge","dice":{"reaction":[],"damage":[]}}]{"event":"RoundBegan","round":'
    b'{"event":"AttackRolled","roll":{"style":"new","target":8,"faces":[],"successes":0,"added":[],"botch":false,'
    b'"sure":false}},{"event":"Soaked","levels":1,"pool":[{"key":"stamina"{"key":"fortitude"{"key":"wounds"'
    b'{"key":"dexterity"{"key":"firearms"{"key":"melee"],"roll":{"style":"soak","target":6,"faces":['
    b'{"event":"Wounded","harm":"lethal","halved":false},"track":{"bashing":0,"lethal":0,"aggravated":0},"blood":['
    b'],"frenzied":false}},"willpower_left":null},{"event":"Struck","location":"body","harm":"impact","damage":'
    b',"dice":[],"dropped":[],"fury":[],"bonus":[{"key":"strength_bonus"}],"soak":[{"key":"toughness_bonus"'
    b'{"key":"armour"}],"loss":0},{"event":"HealthChanged","health":{"looks":"wounded","wounds":[],"critical":0,'
    b'"fatigue":0}}][{"event":"Declared","by":{"name":"","npc":true},"targets":[{"name":"","npc":false}],"weapon":"'
    b'","options":[],"terms":[{"key":"weapon_skill","value":0,"hidden_in":"own"},{"key":"aim","value":10,'
    b'"hidden_in":null}],"to_hit":null,"to_wound":null,"mean_damage":null},{"event":"Tested","who":{"name":"'
    b'","npc":true},"what":"attack","terms":[{"key":"ballistic_skill","value":0,"hidden_in":null}],"roll":'
    b',"passed":true,"degrees":0},"passed":false,"degrees":null}]'
)


def pack(json: str) -> str:
    plain, compressor = json.encode(), zlib.compressobj(zdict=_PRIMER)
    packed = b64encode(compressor.compress(plain) + compressor.flush()).decode()
    return packed if len(packed) < len(plain) else json


def unpack(stored: str) -> str:
    if stored.startswith(("{", "[")):
        return stored
    return zlib.decompressobj(zdict=_PRIMER).decompress(b64decode(stored)).decode()
