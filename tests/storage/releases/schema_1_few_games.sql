-- A dump of a database with schema 1 and record format 1.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE games (
            id TEXT PRIMARY KEY,
            version INTEGER NOT NULL,
            record TEXT NOT NULL,
            updated REAL NOT NULL,
            stage TEXT NOT NULL CHECK (stage IN ('new', 'under way', 'over')),
            invitation TEXT UNIQUE
        );
INSERT INTO "games" VALUES('17b4a653de009501',5,'{"format":1,"width":4,"height":1,"ships":[["Ship a",2]],"no_touch":false,"shoot_again":false,"name_hits":false,"mode":"solo","level":"medium","seed":298479921687224459050308448546103495837,"layouts":[null,[["A2","across"]]],"first":0,"shots":"A1 A2 A4 A3","names":["",""],"resigned":null,"absent":null,"hint_at":null,"holder":null,"rematch":null}',1.79818296417870283126e+09,'over',NULL);
INSERT INTO "games" VALUES('73c60e1b88c9bd1a',4,'{"format":1,"width":10,"height":10,"ships":[["Carrier",5],["Battleship",4],["Cruiser",3],["Submarine",3],["Destroyer",2]],"no_touch":false,"shoot_again":false,"name_hits":true,"mode":"computer","level":"admiral","seed":278101766040467773933108969256975915267,"layouts":[[["I1","across"],["C9","down"],["A3","down"],["B6","across"],["C1","across"]],[["H3","across"],["A4","down"],["A8","across"],["B7","down"],["J9","across"]]],"first":0,"shots":"A1 C4 B2 D3","names":["",""],"resigned":null,"absent":null,"hint_at":4,"holder":null,"rematch":null}',1.79818296477323937409e+09,'under way',NULL);
INSERT INTO "games" VALUES('c703853a520d0b1a',3,'{"format":1,"width":3,"height":3,"ships":[["Destroyer",2]],"no_touch":false,"shoot_again":false,"name_hits":true,"mode":"friend","level":"admiral","seed":30714432693555384905150144924936073434,"layouts":[[["B2","down"]],[["B2","down"]]],"first":0,"shots":"B2","names":["\u00c5sa","Bob"],"resigned":null,"absent":null,"hint_at":null,"holder":null,"rematch":null}',1.79818296502009367945e+09,'under way','45P7Zt7ETdQ8rr7r0O6GLw');
INSERT INTO "games" VALUES('d3013fbf52ead96c',1,'{"format":1,"width":10,"height":10,"ships":[["Battleship",4],["Cruiser 1",3],["Cruiser 2",3],["Destroyer 1",2],["Destroyer 2",2],["Destroyer 3",2],["Boat 1",1],["Boat 2",1],["Boat 3",1],["Boat 4",1]],"no_touch":true,"shoot_again":true,"name_hits":false,"mode":"hotseat","level":"admiral","seed":182168153388688007638318351929793433607,"layouts":[[["J6","across"],["D1","down"],["A3","across"],["F9","down"],["E7","down"],["B9","across"],["H6","across"],["D9","across"],["E4","across"],["B7","across"]],null],"first":0,"shots":"","names":["\u00c5sa",""],"resigned":null,"absent":null,"hint_at":null,"holder":null,"rematch":null}',1.79818296515724110598e+09,'new',NULL);
INSERT INTO "games" VALUES('f059ec04efb244c4',1,'{"format":1,"width":10,"height":10,"ships":[["Battleship",4],["Cruiser 1",3],["Cruiser 2",3],["Destroyer 1",2],["Destroyer 2",2],["Destroyer 3",2],["Boat 1",1],["Boat 2",1],["Boat 3",1],["Boat 4",1]],"no_touch":true,"shoot_again":true,"name_hits":false,"mode":"friend","level":"admiral","seed":187709099557260737937775322556220951941,"layouts":[[["A1","down"],["B3","across"],["D8","down"],["H7","across"],["I3","down"],["J9","across"],["F1","across"],["B10","across"],["E6","across"],["A7","across"]],null],"first":0,"shots":"","names":["\u00c5sa",""],"resigned":null,"absent":null,"hint_at":null,"holder":null,"rematch":null}',1.7981829652926259041e+09,'new','GI27V4Y5xWOMG7QXfrpfEA');
CREATE TABLE players (id TEXT PRIMARY KEY, seen REAL NOT NULL) WITHOUT ROWID;
INSERT INTO "players" VALUES('da88cd7bab0184415db3261ae9aa256e',1.79818296498219656939e+09);
INSERT INTO "players" VALUES('ffc09011eb45ac762335b49121bb3f37',1.79818296537593030927e+09);
CREATE TABLE reviews (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
            side INTEGER NOT NULL,
            method INTEGER NOT NULL,
            figures BLOB NOT NULL,
            PRIMARY KEY (game, side)
        );
INSERT INTO "reviews" VALUES('17b4a653de009501',0,1,X'78018B36D651888E36D033060120D34047C1305647C140CF0C08CC751494522B12934B9480424045A6100546409EA11E50258A24900FD28D4D12AC18AB646C2C17C27698A5081AEC2AA81A031D900340460169243103A89801763100AFEA32A7');
CREATE TABLE seats (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
            side INTEGER NOT NULL,
            player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
            finished REAL,
            opponent TEXT,
            result TEXT,
            moves INTEGER,
            set_aside TEXT,
            accuracy REAL,
            share TEXT UNIQUE,
            PRIMARY KEY (game, side),
            UNIQUE (game, player)
        ) WITHOUT ROWID;
INSERT INTO "seats" VALUES('17b4a653de009501',0,'ffc09011eb45ac762335b49121bb3f37',1.79818296417870283126e+09,'solo','won',4,'other rules',4.99998636364876105622e+01,'EnfwL2btqSXQtmBmrFOQdg');
INSERT INTO "seats" VALUES('73c60e1b88c9bd1a',0,'ffc09011eb45ac762335b49121bb3f37',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES('c703853a520d0b1a',0,'ffc09011eb45ac762335b49121bb3f37',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES('c703853a520d0b1a',1,'da88cd7bab0184415db3261ae9aa256e',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES('d3013fbf52ead96c',0,'ffc09011eb45ac762335b49121bb3f37',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES('f059ec04efb244c4',0,'ffc09011eb45ac762335b49121bb3f37',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE session_values (
            player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
            name TEXT NOT NULL,
            value TEXT NOT NULL,
            PRIMARY KEY (player, name)
        );
INSERT INTO "session_values" VALUES('ffc09011eb45ac762335b49121bb3f37','level','"admiral"');
INSERT INTO "session_values" VALUES('ffc09011eb45ac762335b49121bb3f37','hotseats','1');
INSERT INTO "session_values" VALUES('ffc09011eb45ac762335b49121bb3f37','setup','{"mode": "friend", "level": "admiral", "width": "10", "height": "10", "player": "\u00c5sa", "no_touch": "y", "shoot_again": "y", "ships-0-title": "Battleship", "ships-0-size": "4", "ships-1-title": "Cruiser 1", "ships-1-size": "3", "ships-2-title": "Cruiser 2", "ships-2-size": "3", "ships-3-title": "Destroyer 1", "ships-3-size": "2", "ships-4-title": "Destroyer 2", "ships-4-size": "2", "ships-5-title": "Destroyer 3", "ships-5-size": "2", "ships-6-title": "Boat 1", "ships-6-size": "1", "ships-7-title": "Boat 2", "ships-7-size": "1", "ships-8-title": "Boat 3", "ships-8-size": "1", "ships-9-title": "Boat 4", "ships-9-size": "1"}');
INSERT INTO "session_values" VALUES('ffc09011eb45ac762335b49121bb3f37','adviser','"{\"format\":1,\"width\":10,\"height\":10,\"ships\":[[\"Carrier\",5],[\"Battleship\",4],[\"Cruiser\",3],[\"Submarine\",3],[\"Destroyer\",2]],\"no_touch\":false,\"shoot_again\":false,\"name_hits\":false,\"answers\":[[\"E5\",\"hit\",null]]}"');
CREATE INDEX players_by_age ON players (seen);
CREATE INDEX unfinished_games ON games (stage, updated) WHERE stage != 'over';
CREATE INDEX seats_by_player ON seats (player, finished);
CREATE TRIGGER last_seat_takes_the_game AFTER DELETE ON seats BEGIN
            DELETE FROM games
            WHERE id = old.game AND NOT EXISTS (SELECT 1 FROM seats WHERE game = old.game);
        END;
COMMIT;
