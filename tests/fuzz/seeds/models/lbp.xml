<?xml version="1.0"?>
<opencv_storage>
<cascade><stageType>BOOST</stageType><featureType>LBP</featureType>
<height>16</height><width>16</width>
<stages>
<_><stageThreshold>-0.5</stageThreshold><weakClassifiers>
<_><internalNodes>0 -1 0 -1073688560 -801112056 0 1342177296 -1 -2147483648 15 -1819670518</internalNodes><leafValues>-1 0.5</leafValues></_>
<_><internalNodes>0 -1 1 -1073688560 -801112056 0 1342177296 -1 -2147483648 15 -1819670518</internalNodes><leafValues>0.75 -0.25</leafValues></_>
</weakClassifiers></_>
<_><stageThreshold>0</stageThreshold><weakClassifiers>
<_><internalNodes>1 0 1 -1073688560 -801112056 0 1342177296 -1 -2147483648 15 -1819670518 -1 -2 0 -1073688560 -801112056 0 1342177296 -1 -2147483648 15 -1819670518</internalNodes><leafValues>1 -1 0.5</leafValues></_>
</weakClassifiers></_>
</stages><features>
<_><rect>0 1 2 3</rect></_>
<_><rect>1 1 5 5</rect></_>
</features></cascade>
</opencv_storage>
