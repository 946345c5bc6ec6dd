<?xml version="1.0"?>
<opencv_storage>
<cascade><stageType>BOOST</stageType><featureType>HAAR</featureType>
<height>10</height><width>12</width>
<haarvest><version>1</version>
<objectBox>1 1 9 8</objectBox>
<minContrast>4</minContrast>
<doublePrecision>1</doublePrecision>
</haarvest>
<stages>
<_><stageThreshold>0.5</stageThreshold><weakClassifiers>
<_><internalNodes>0 -1 1 1e-002</internalNodes><leafValues>-1. 0.1</leafValues></_>
<_><internalNodes>0 1 0 0.025 -1 -2 2 -0.03</internalNodes><leafValues>1 -2 3</leafValues></_>
</weakClassifiers></_>
</stages><features>
<_><rects><_>0 0 4 10 -1.</_><_>2 0 2 10 2.</_></rects></_>
<_><rects><_>5 1 4 3 -1.</_><_>5 1 2 3 2.</_></rects><tilted>1</tilted></_>
<_><rects><_>2 2 8 8 -1</_><_>2 2 4 4 2</_><_>6 6 4 4 2</_></rects></_>
</features></cascade>
</opencv_storage>
